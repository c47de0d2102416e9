@echo off
rem Finds Python and hands the arguments to tasks.py. PYTHON may name the one to use.
setlocal
if defined PYTHON goto check
set "PYTHON=py"
py --version >nul 2>nul
if errorlevel 1 set "PYTHON=python"

:check
"%PYTHON%" --version >nul 2>nul
if errorlevel 1 goto missing
"%PYTHON%" "%~dp0tasks.py" %*
set "STATUS=%ERRORLEVEL%"
goto finish

:missing
echo Lasso Lab needs Python 3.11 or later. Install it, or name it in PYTHON. 1>&2
set "STATUS=1"

:finish
rem After a double click the console would close before the error could be read.
if not "%STATUS%"=="0" if "%~1"=="run" if "%~2"=="" pause
exit /b %STATUS%
