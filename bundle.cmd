@echo off
rem Builds a zipped folder in dist that runs without Python, on the kind of system it was built on.
"%~dp0scripts\tasks.cmd" bundle %*
