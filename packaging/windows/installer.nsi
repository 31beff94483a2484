; Installs Fracas for one user, with no administrator. packaging/installer.py defines the values used here.
; The GM's data is in $LOCALAPPDATA\Fracas, which neither installing nor uninstalling touches.

; Wine without 32-bit libraries runs only a 64-bit installer, but NSIS's own Windows release cannot make one.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor /SOLID lzma
; In megabytes. The two programs hold the same 10, which a smaller dictionary would store twice.
SetCompressorDictSize 16
ManifestDPIAware true
RequestExecutionLevel user

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define CLASSES "Software\Classes"
!define KIND "Fracas.Encounter"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fracas"

Name "Fracas"
OutFile "${SETUP}"
BrandingText "Fracas ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Fracas"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${BUNDLE}\fracas.ico"
!define MUI_UNICON "${BUNDLE}\fracas.ico"
!define MUI_WELCOMEPAGE_TITLE "Install Fracas ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Fracas is a combat tracker for game masters.$\n$\nIt is installed for you alone, \
    and needs no administrator. If you have another version, this one takes its place. Your encounters, library and \
    settings stay as they are."
!define MUI_FINISHPAGE_TITLE "Fracas is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu, and a double click opens a .fracas file."
!define MUI_FINISHPAGE_RUN "$INSTDIR\fracas.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your encounters and campaigns stay where you \
    saved them. The library, backups, settings and untitled encounters stay in $LOCALAPPDATA\Fracas."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "Fracas"
VIAddVersionKey FileDescription "Fracas installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

; A program that is running cannot be opened for writing, and removing its files would crash it in mid-fight.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Fracas is open. Close it, then press Retry." \
                /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, so that a file which the GM has put in the folder stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed fracas.exe
    !insertmacro WaitUntilClosed fracas-cli.exe
    ${If} ${FileExists} "$INSTDIR\fracas.ico"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
    Delete "$INSTDIR\fracas.exe"
    Delete "$INSTDIR\fracas-cli.exe"
    Delete "$INSTDIR\fracas.ico"
!macroend

!macro TellExplorer
    ; SHCNE_ASSOCCHANGED
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763
        MessageBox MB_OK|MB_ICONSTOP "Fracas needs Windows 10, version 1809, or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; A library left over from another version could be loaded in place of this one's.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Fracas.lnk" "$INSTDIR\fracas.exe" --same-window

    WriteRegStr HKCU "${CLASSES}\.fracas" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "Fracas encounter"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\fracas.ico"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\fracas.exe" "%1" --same-window'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "Fracas"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\fracas.ico"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Fracas.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.fracas" ""
    ${If} $0 == "${KIND}"
        DeleteRegKey HKCU "${CLASSES}\.fracas"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
