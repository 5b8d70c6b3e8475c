# Reset the slot to the latest merged work.
set -eu
test -f .git # Only ever reset a linked worktree.
git rebase --abort 2>/dev/null || true
git checkout --quiet --force --detach night
git clean --quiet --force -d
