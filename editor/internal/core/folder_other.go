//go:build !linux && !windows

package core

import "os"

// Here only a rename in place is followed while the project is open, and a
// journal finds its moved project by the scene's path and content.

func holdFolder(string) *os.File { return nil }

func pathOfHeld(*os.File) string { return "" }

func folderID(string) string { return "" }
