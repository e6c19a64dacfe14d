@echo off
rem Runs Orrery from a checkout, building it first if it is missing or older than its sources.
setlocal
set "ORRERY_ROOT=%~dp0"
set "JAR=%ORRERY_ROOT%server\target\orrery.jar"

if not exist "%JAR%" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:ORRERY_ROOT; $built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; $sources = @(Get-Item pom.xml, server\pom.xml) + @(Get-ChildItem server\src\main -Recurse); exit [int](@($sources | Where-Object LastWriteTime -gt $built).Count -gt 0)" <nul
if not errorlevel 1 goto run

:build
echo Building Orrery... 1>&2
if exist "%JAR%" del "%JAR%"
pushd "%ORRERY_ROOT%"
call mvn -B -q -Dquick -Dmaven.test.skip=true -pl server package <nul 1>&2
set "BUILT=%ERRORLEVEL%"
popd
if "%BUILT%"=="0" goto run
echo orrery: The build failed. It needs Maven and a JDK, 17 or later. 1>&2
exit /b 1

:run
rem Without "call" this script ends here, and the arguments are not expanded a second time.
"%ORRERY_ROOT%bin\orrery.cmd" %*
