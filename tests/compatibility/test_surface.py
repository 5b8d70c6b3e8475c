from compatibility.surface import pinned, surface


def test_nothing_public_is_lost_or_added_unawares():
    present, promised = surface(), pinned()
    assert sorted(promised - present) == [], "programs that rely on these would break"
    assert sorted(present - promised) == [], "run tests/compatibility/surface.py to promise these"
