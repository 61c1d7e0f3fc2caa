@echo off
rem The dowser command on Windows. A batch file waits for a windowed program, which the prompt would not.
"%~dp0..\..\Dowser.exe" %*
