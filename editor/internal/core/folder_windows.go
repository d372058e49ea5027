package core

import (
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// holdFolder holds nothing, since an open folder keeps those around it from being
// renamed. So only a rename in place is followed while the project is open.
func holdFolder(string) *os.File { return nil }

func pathOfHeld(*os.File) string { return "" }

// folderID names a folder in a way that survives renaming it, or returns "".
func folderID(path string) string {
	folder, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = folder.Close() }()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(folder.Fd()), &info) != nil {
		return ""
	}
	return fmt.Sprintf("%x-%x-%x", info.VolumeSerialNumber, info.FileIndexHigh, info.FileIndexLow)
}
