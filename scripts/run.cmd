@echo off
rem Sets up on first use, then starts the tracker with the given arguments.
call "%~dp0setup.cmd" requirements.txt
if %errorlevel% neq 0 exit /b 1
"%~dp0..\.venv\Scripts\tracker.exe" %*
exit /b %errorlevel%
