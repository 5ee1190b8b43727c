@echo off
rem Finds a Python, and runs the play.py that is given, with its options.
setlocal
set "pack=%~dp0..\.."

rem The classroom folder, and a copy made from it, have a signpost to the classroom's own Python.
if not exist "%pack%\classroom.txt" goto search
set /p way=<"%pack%\classroom.txt"
set python="%pack%\%way%\python.exe"
if exist %python% goto play
set python="%way%\python.exe"
if exist %python% goto play

:search
rem The Python install manager may first download a Python, which takes a while.
if "%~2"=="" echo Looking for Python...
rem Try each for real: the Microsoft Store's stub is called python too, but runs nothing.
rem Compare with 0, because "not errorlevel 1" is also true of the install manager's negative codes.
set check=-E -c "import sys; sys.exit(sys.version_info[0] != 3)"
set python=py
call py %check% <nul >nul 2>nul
if %errorlevel% equ 0 goto play
set python=python
call python %check% <nul >nul 2>nul
if %errorlevel% equ 0 goto play
set python=python3
call python3 %check% <nul >nul 2>nul
if %errorlevel% equ 0 goto play

where py python python3 >"%TEMP%\tumble-pack.log" 2>&1
echo Tumble Pack needs Python, and this computer has none that it can use.
echo Install Python 3.13 from python.org/downloads (it is free, and needs no administrator),
echo and then double-click this file again.
echo The details are in "%TEMP%\tumble-pack.log"
if "%~2"=="" pause
exit /b 1

:play
%python% -E %*
set status=%errorlevel%
rem With these, play.py has run, and has said all that there is to say.
for %%s in (0 1 2 130) do if %status% equ %%s exit /b %status%
echo Python stopped with the code %status%. The program that was tried is %python%
echo Install Python 3.13 from python.org/downloads, or extract the classroom folder afresh, and try again.
if "%~2"=="" pause
exit /b 1
