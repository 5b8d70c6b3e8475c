"""The attention suite: is the right thing looked at?"""
