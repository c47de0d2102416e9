@echo off
rem Sets Lasso Lab up if need be, and opens it. Takes the arguments of lassolab.
"%~dp0scripts\tasks.cmd" run %*
