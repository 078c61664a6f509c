; Installs for the current user, with no questions and no administrator rights, then opens the wizard.
; installer/build defines VERSION and OUT.
Target amd64-unicode
!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WinVer.nsh

!define NAME "Torch Setup"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\TorchSetup"
!define WIZARD "$INSTDIR\torch-setup-wizard.exe"
!define REPAIR_EN "Repair PyTorch"
!define REPAIR_ZH "修复 PyTorch"
!define UNINSTALL_EN "Uninstall ${NAME}"
!define UNINSTALL_ZH "卸载 ${NAME}"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
Caption "${NAME} ${VERSION}"
OutFile "${OUT}/TorchSetup-${VERSION}-x64.exe"
InstallDir "$LOCALAPPDATA\Programs\TorchSetup"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
ManifestLongPathAware true
SetCompressor /SOLID lzma
AutoCloseWindow true

!define MUI_ICON "../resources/icons/torch-setup.ico"
!define MUI_UNICON "${MUI_ICON}"
!insertmacro MUI_PAGE_INSTFILES
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(EnvironmentsStay)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString EnvironmentsStay ${LANG_ENGLISH} "Torch Setup will be removed. Your PyTorch environments stay, and go on working."
LangString EnvironmentsStay ${LANG_SIMPCHINESE} "即将卸载 Torch Setup。你的 PyTorch 虚拟环境会保留，并且可以继续使用。"
LangString Repair ${LANG_ENGLISH} "${REPAIR_EN}"
LangString Repair ${LANG_SIMPCHINESE} "${REPAIR_ZH}"
LangString Uninstall ${LANG_ENGLISH} "${UNINSTALL_EN}"
LangString Uninstall ${LANG_SIMPCHINESE} "${UNINSTALL_ZH}"
LangString StillRunning ${LANG_ENGLISH} "Torch Setup is running. Close it, then choose Retry."
LangString StillRunning ${LANG_SIMPCHINESE} "Torch Setup 正在运行。请先关闭它，再点“重试”。"
LangString TooOld ${LANG_ENGLISH} "Torch Setup needs Windows 10 version 1809 or later. Update Windows, then start it again."
LangString TooOld ${LANG_SIMPCHINESE} "Torch Setup 需要 Windows 10 1809 或更高版本。请先更新 Windows，再重新运行。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} installer"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See THIRD-PARTY.txt"

; A running program cannot be replaced or deleted, which would leave half of each version.
!macro RefuseWhileRunning PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL'
            SetErrorLevel 1
            Quit
        ${EndIf}
    ${Loop}
!macroend

Section
    ; Qt 6.8 needs it. Not in .onInit, where the language is not known yet.
    ${IfNot} ${AtLeastBuild} 17763
        MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
        SetErrorLevel 3
        Quit
    ${EndIf}
    !insertmacro RefuseWhileRunning torch-setup-wizard.exe
    !insertmacro RefuseWhileRunning torch-setup.exe
    ; Only the old version knows its own files. With _?= its uninstaller runs in place, and is waited for.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ${AndIf} ${FileExists} "${WIZARD}"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${OUT}/portable/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    CreateDirectory "$SMPROGRAMS\${NAME}"
    CreateShortcut "$SMPROGRAMS\${NAME}\${NAME}.lnk" "${WIZARD}"
    CreateShortcut "$SMPROGRAMS\${NAME}\$(Repair).lnk" "${WIZARD}" --repair
    CreateShortcut "$SMPROGRAMS\${NAME}\$(Uninstall).lnk" "$INSTDIR\uninstall.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WIZARD}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Function .onInstSuccess
    IfSilent +2
    Exec '"${WIZARD}"'
FunctionEnd

; Environments, their cache and our records of them stay.
Section Uninstall
    !insertmacro RefuseWhileRunning torch-setup-wizard.exe
    !insertmacro RefuseWhileRunning torch-setup.exe
    !include "${OUT}/uninstall-files.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}\${NAME}.lnk"
    Delete "$SMPROGRAMS\${NAME}\${REPAIR_EN}.lnk"
    Delete "$SMPROGRAMS\${NAME}\${REPAIR_ZH}.lnk"
    Delete "$SMPROGRAMS\${NAME}\${UNINSTALL_EN}.lnk"
    Delete "$SMPROGRAMS\${NAME}\${UNINSTALL_ZH}.lnk"
    RMDir "$SMPROGRAMS\${NAME}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
