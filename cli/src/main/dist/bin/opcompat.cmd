@echo off
rem Starts opcompat with JVM options for short runs, and with a class data archive that it makes on first use.
rem
rem   JAVA_HOME        the Java to use; else the java on the PATH
rem   OPCOMPAT_OPTS    more JVM options, such as -Xmx2g
rem   OPCOMPAT_CACHE   the folder for archives, or "off"; else opcompat in LOCALAPPDATA
setlocal EnableExtensions DisableDelayedExpansion

for %%F in ("%~dp0..\lib\opcompat.jar") do set "jar=%%~fF"
if not exist "%jar%" goto noJar

set "java="
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if not defined java for %%F in (java.exe) do set "java=%%~$PATH:F"
if not defined java goto noJava
if not exist "%java%" goto noJava

rem Standard output is for results, so the JVM's log is off and its other messages go to standard error.
set "options=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dsun.reflect.inflationThreshold=100000"
rem The JVM refuses a second collector. Each value is kept within quotes, as it may hold a pipe.
set "given=-"
if defined OPCOMPAT_OPTS set "given=%given% %OPCOMPAT_OPTS:"=% -"
if defined JAVA_TOOL_OPTIONS set "given=%given% %JAVA_TOOL_OPTIONS:"=% -"
if defined JDK_JAVA_OPTIONS set "given=%given% %JDK_JAVA_OPTIONS:"=% -"
if defined _JAVA_OPTIONS set "given=%given% %_JAVA_OPTIONS:"=% -"
if "%given%"=="%given:GC =%" set "options=%options% -XX:+UseParallelGC -Xmn24m -XX:MaxTenuringThreshold=0"

set "shared="
set "cache="
if defined OPCOMPAT_CACHE set "cache=%OPCOMPAT_CACHE:"=%"
if not defined cache if defined LOCALAPPDATA set "cache=%LOCALAPPDATA%\opcompat"
if not defined cache goto run
if /i "%cache%"=="off" goto run

rem An entry of the cache is named for the sizes and times of the jar and of Java.
for %%F in ("%jar%") do for %%G in ("%java%") do set "key=%%~zF-%%~tF-%%~zG-%%~tG"
set "key=%key:/=%"
set "key=%key::=%"
set "key=%key: =%"
set "entry=%cache%\opcompat-%key%.cds"
call :nameSizes
if not exist "%sizes%" call :makeEntry <nul >nul 2>&1
if not exist "%sizes%" goto run
set shared="-XX:SharedArchiveFile=%entry%\classes.jsa"
set "jar=%entry%\opcompat.jar"

:run
"%java%" %shared% %options% %OPCOMPAT_OPTS% -jar "%jar%" %*
exit /b %ERRORLEVEL%

rem An archive that was cut short crashes JDK 17, so a whole entry has an empty file named for its sizes.
:nameSizes
for %%F in ("%entry%\classes.jsa") do for %%G in ("%entry%\opcompat.jar") do set "sizes=%entry%\sizes-%%~zF-%%~zG"
exit /b

rem An entry holds an archive and the copy of the jar that it is valid for, wherever opcompat is installed. Its folder is
rem also the lock: until the entry is whole, other runs go without. A failure is tried again two days later.
:makeEntry
if exist "%entry%" goto expireEntry
mkdir "%entry%"
if errorlevel 1 exit /b
forfiles /p "%cache%" /m opcompat-*.cds /d -30 /c "cmd /c rmdir /s /q @path"
copy /b "%jar%" "%entry%\opcompat.jar"
mkdir "%entry%\work"
"%java%" %options% %OPCOMPAT_OPTS% "-XX:DumpLoadedClassList=%entry%\work\classes.txt" -cp "%entry%\opcompat.jar" dev.opcompat.cli.Rehearsal "%entry%\work"
if "%ERRORLEVEL%"=="0" "%java%" %options% %OPCOMPAT_OPTS% -Xshare:dump "-XX:SharedClassListFile=%entry%\work\classes.txt" "-XX:SharedArchiveFile=%entry%\work\classes.jsa" -cp "%entry%\opcompat.jar"
if "%ERRORLEVEL%"=="0" move "%entry%\work\classes.jsa" "%entry%\classes.jsa"
rmdir /s /q "%entry%\work"
call :nameSizes
if exist "%entry%\classes.jsa" type nul >"%sizes%"
exit /b

:expireEntry
forfiles /p "%cache%" /m "opcompat-%key%.cds" /d -2 /c "cmd /c rmdir /s /q @path"
exit /b

:noJar
echo opcompat: "%jar%" is missing. Unpack the distribution again.>&2
exit /b 2

:noJava
echo opcompat: Java was not found. Set JAVA_HOME to Java 17 or newer, or put its java on the PATH.>&2
exit /b 2
