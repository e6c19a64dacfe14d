@echo off
rem Runs Orrery from a checkout, building it first if it is missing or older than its sources.
rem The twin of ./orrery, with which it shares the JVM options in config\jvm.
setlocal
set "ORRERY_ROOT=%~dp0"
set "JAR=%ORRERY_ROOT%server\target\orrery.jar"
set "CACHE=%ORRERY_ROOT%server\target\launcher"
set "ARCHIVE=%CACHE%\classes.jsa"
set "OPTIONS=%ORRERY_ROOT%config\jvm"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

if not exist "%JAR%" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:ORRERY_ROOT; $built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; $sources = @(Get-Item pom.xml, server\pom.xml) + @(Get-ChildItem server\src\main -Recurse); exit [int](@($sources | Where-Object LastWriteTime -gt $built).Count -gt 0)" <nul
if not errorlevel 1 goto train

:build
echo Building Orrery... 1>&2
if exist "%JAR%" del "%JAR%"
if exist "%CACHE%" rmdir /s /q "%CACHE%"
pushd "%ORRERY_ROOT%"
call mvn -B -q -Dquick -Dmaven.test.skip=true -pl server package <nul 1>&2
set "BUILT=%ERRORLEVEL%"
popd
if "%BUILT%"=="0" goto train
echo orrery: The build failed. It needs Maven and a JDK, 17 or later. 1>&2
exit /b 1

:train
if exist "%CACHE%" goto run
mkdir "%CACHE%"
"%JAVA%" "@%OPTIONS%\common.options" "-XX:ArchiveClassesAtExit=%ARCHIVE%" "-Djava.library.path=%CACHE%" -cp "%JAR%" io.orrery.cli.Training "%CACHE%" <nul >"%CACHE%\training.log" 2>&1

:run
set "LENGTH=short"
for %%C in (serve demo load advise check diagnose) do if "%~1"=="%%C" set "LENGTH=long"
set "SHARING="
if exist "%ARCHIVE%" set SHARING="-XX:SharedArchiveFile=%ARCHIVE%"
"%JAVA%" "@%OPTIONS%\common.options" "@%OPTIONS%\%LENGTH%.options" "-Djava.library.path=%CACHE%" %SHARING% %ORRERY_JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
