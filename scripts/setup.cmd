@echo off
rem Usage: scripts\setup REQUIREMENTS. Finds a Python that is new enough to run environment.py.
setlocal
call :try "%~dp0..\.venv\Scripts\python.exe"
if not defined found call :try py
if not defined found call :try python
if not defined found goto none
call "%found%" "%~dp0environment.py" %1
exit /b %errorlevel%

:none
echo Play Tracker needs Python 3.11 or later, and none was found. 1>&2
exit /b 1

:try
set "found="
call %1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 set "found=%~1"
exit /b 0
