"""The motivation suite: do the right things get the resources?"""
