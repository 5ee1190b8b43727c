@echo off
if exist "%~dp0..\common\launch\find_python.bat" goto play
echo There is no common\launch beside "%~dp0" >"%TEMP%\tumble-pack.log"
echo The rest of the pack is missing. Right-click the zip file, choose Extract All, and play from the new folder.
echo The details are in "%TEMP%\tumble-pack.log"
if "%~1"=="" pause
exit /b 1
:play
"%~dp0..\common\launch\find_python.bat" "%~dp0play.py" %*
