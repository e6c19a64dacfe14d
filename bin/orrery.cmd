@echo off
rem Runs Orrery, from an unpacked archive or from a checkout that has been built.
rem The twin of bin/orrery, with which it shares the JVM options in config\jvm.
setlocal
for %%R in ("%~dp0..") do set "ROOT=%%~fR"
set "OPTIONS=%ROOT%\config\jvm"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

set "JAR=%ROOT%\orrery.jar"
set "CACHES=%LOCALAPPDATA%\orrery"
if defined ORRERY_CACHE set "CACHES=%ORRERY_CACHE%"
if exist "%JAR%" goto train
set "JAR=%ROOT%\server\target\orrery.jar"
set "CACHES=%ROOT%\server\target\launcher"
if exist "%JAR%" goto train
echo orrery: orrery.jar is missing. In a checkout, run orrery.cmd, which builds it. 1>&2
exit /b 1

:train
rem A cache suits one jar, which is told from others by its size and time.
for %%J in ("%JAR%") do set "STAMP=%%~zJ-%%~tJ"
set "STAMP=%STAMP::=%"
set "CACHE=%CACHES%\%STAMP:/=%"
set "ARCHIVE=%CACHE%\classes.jsa"
if exist "%CACHE%" goto run
mkdir "%CACHE%"
"%JAVA%" "@%OPTIONS%\common.options" "-XX:ArchiveClassesAtExit=%ARCHIVE%" -XX:TieredStopAtLevel=1 "-Djava.library.path=%CACHE%" -cp "%JAR%" io.orrery.cli.Training "%CACHE%" <nul >"%CACHE%\training.log" 2>&1

:run
set "LENGTH=short"
for %%C in (serve demo load advise check diagnose) do if "%~1"=="%%C" set "LENGTH=long"
set "SHARING="
if exist "%ARCHIVE%" set SHARING="-XX:SharedArchiveFile=%ARCHIVE%"
"%JAVA%" "@%OPTIONS%\common.options" "@%OPTIONS%\%LENGTH%.options" "-Djava.library.path=%CACHE%" %SHARING% "-Dorrery.root=%ROOT%" %ORRERY_JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
