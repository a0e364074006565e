"""Does a change weaken the tests?"""
