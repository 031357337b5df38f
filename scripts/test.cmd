@echo off
rem Sets up on first use, then runs lint, types, import rules and tests. Arguments go to pytest.
rem With --quick it leaves out the slow tests, and takes about a minute.
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd requirements-dev.txt
if %errorlevel% neq 0 exit /b 1
rem The tests read their own files as UTF-8.
set PYTHONUTF8=1
.venv\Scripts\ruff check .
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\ruff format --check .
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\mypy
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\lint-imports
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\pytest -q -rs -n auto %*
exit /b %errorlevel%
