; The per-user installer. build_windows.py defines the names in capitals that are not defined here.
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32 ; so that the second program, which is nearly the first, costs nothing

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define APP "$INSTDIR\${WINDOWED}.exe"
!define UNINSTALLER "Uninstall Seedesk.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Seedesk"
!define ENDING "Software\Classes\.seedesk"
!define KIND "Seedesk.Project"
!define STILL_OPEN 3 ; an exit status
!define NOT_WRITTEN 4

Name "Seedesk"
BrandingText "Seedesk ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Seedesk"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
AllowSkipFiles off

VIProductVersion "${FOUR_NUMBERS}"
VIAddVersionKey ProductName "Seedesk"
VIAddVersionKey FileDescription "Seedesk installer"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "Seedesk is installed for you alone, and needs no administrator. \
    It replaces any earlier version, and leaves your projects and settings as they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_FINISHPAGE_TITLE "Seedesk is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Seedesk"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your projects and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be replaced, and to end it for the user could lose their work.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $R0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $R0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Seedesk is open. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel ${STILL_OPEN}
            Abort "Seedesk is still open. Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilAllClosed folder
    !insertmacro WaitUntilClosed "${folder}\${WINDOWED}.exe"
    !insertmacro WaitUntilClosed "${folder}\seedesk.exe"
!macroend

; NSIS reads a PATH that is too long for it as empty, so such a one is left alone.
!macro EditPath edit
    StrCpy $R0 0
    ${Do}
        EnumRegValue $R1 HKCU Environment $R0
        IntOp $R0 $R0 + 1
        ${IfThen} $R1 == "Path" ${|} ${Break} ${|}
    ${LoopUntil} $R1 == ""
    ClearErrors
    ReadRegStr $R2 HKCU Environment Path
    StrLen $R3 "$R2;$INSTDIR"
    !define /redef /math ROOM ${NSIS_MAX_STRLEN} - 8
    ${IfNot} ${Errors}
    ${OrIf} $R1 != "Path"
        ${If} $R3 < ${ROOM}
            ${WordReplace} ";$R2;" ";$INSTDIR;" ";" "+" $R2
            StrCpy $R2 $R2 -1 1
            !if ${edit} == add
                StrCpy $R3 $R2 1 -1 ; a new user's PATH ends in a separator already
                ${If} $R3 != ""
                ${AndIf} $R3 != ";"
                    StrCpy $R2 "$R2;"
                ${EndIf}
                StrCpy $R2 "$R2$INSTDIR"
            !endif
            WriteRegExpandStr HKCU Environment Path "$R2"
            SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
        ${EndIf}
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; file types have changed
!macroend

Section
    ReadRegStr $0 HKCU "${LISTING}" InstallLocation
    ${IfThen} $0 == "" ${|} StrCpy $0 $INSTDIR ${|}
    !insertmacro WaitUntilAllClosed $0
    !insertmacro WaitUntilAllClosed $INSTDIR

    ; Before the older version goes, make sure that the newer one can come.
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $1 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "You may not write to $INSTDIR. Run Setup again and choose another folder." /SD IDOK
        SetErrorLevel ${NOT_WRITTEN}
        Abort "Nothing was changed."
    ${EndIf}
    Delete $1

    ; Only the older version's own uninstaller knows which files are that version's.
    ${If} ${FileExists} "$0\${UNINSTALLER}"
        DetailPrint "Removing the earlier version"
        ExecWait '"$0\${UNINSTALLER}" /S _?=$0'
        Delete "$0\${UNINSTALLER}"
        RMDir $0
    ${EndIf}

    ; First, so that an installation that fails halfway can be removed.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${LISTING}" DisplayName "Seedesk"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP}"
    WriteRegStr HKCU "${LISTING}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    File /r "${FILES}"

    CreateShortcut "$SMPROGRAMS\Seedesk.lnk" "${APP}"
    WriteRegStr HKCU "${ENDING}" "" "${KIND}"
    WriteRegStr HKCU "Software\Classes\${KIND}" "" "Seedesk project"
    WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "${APP},0"
    WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${APP}" "%1"'
    !insertmacro TellExplorer
    !insertmacro EditPath add
SectionEnd

Section Uninstall
    !insertmacro WaitUntilAllClosed $INSTDIR

    ; Each file by its name, and each folder only if it is then empty: the user's files can be anywhere.
    !include "${REMOVALS}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR

    Delete "$SMPROGRAMS\Seedesk.lnk"
    ReadRegStr $0 HKCU "${ENDING}" ""
    ${IfThen} $0 == "${KIND}" ${|} DeleteRegKey HKCU "${ENDING}" ${|}
    DeleteRegKey HKCU "Software\Classes\${KIND}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
    !insertmacro EditPath remove
SectionEnd
