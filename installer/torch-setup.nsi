; Installs for the current user, with no questions and no administrator rights, then opens the wizard.
; installer/build defines VERSION and OUT.
Target amd64-unicode
!include MUI2.nsh
!include FileFunc.nsh

!define NAME "Torch Setup"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\TorchSetup"
!define WIZARD "$INSTDIR\torch-setup-wizard.exe"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUT}/TorchSetup-${VERSION}-x64.exe"
InstallDir "$LOCALAPPDATA\Programs\TorchSetup"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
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

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See THIRD-PARTY.txt"

Section
    SetOutPath "$INSTDIR"
    File /r "${OUT}/portable/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    CreateDirectory "$SMPROGRAMS\${NAME}"
    CreateShortcut "$SMPROGRAMS\${NAME}\${NAME}.lnk" "${WIZARD}"
    CreateShortcut "$SMPROGRAMS\${NAME}\Repair PyTorch.lnk" "${WIZARD}" --repair
    CreateShortcut "$SMPROGRAMS\${NAME}\Uninstall ${NAME}.lnk" "$INSTDIR\uninstall.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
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
    !include "${OUT}/uninstall-files.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}\${NAME}.lnk"
    Delete "$SMPROGRAMS\${NAME}\Repair PyTorch.lnk"
    Delete "$SMPROGRAMS\${NAME}\Uninstall ${NAME}.lnk"
    RMDir "$SMPROGRAMS\${NAME}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
