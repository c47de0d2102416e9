@echo off
rem Sets the tests up if need be, and runs them without a display. Takes the arguments of pytest.
"%~dp0scripts\tasks.cmd" test %*
