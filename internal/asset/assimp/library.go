package assimp

// #cgo linux LDFLAGS: -ldl
// #include "library.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
)

// libraryVariable names the library's file, where it is not found by itself.
const libraryVariable = "DIORAMA_ASSIMP"

// The versions whose structs library.h describes.
const oldestVersion, firstUnknownVersion = 50200, 70000

// libraryNames returns the names to try, and how to install the library.
func libraryNames() (names []string, fix string) {
	if name := os.Getenv(libraryVariable); name != "" {
		return []string{name}, fmt.Sprintf("%s names %s, which cannot be opened", libraryVariable, name)
	}
	switch runtime.GOOS {
	case "windows":
		return []string{"assimp-vc143-mt.dll", "assimp-vc142-mt.dll", "libassimp-6.dll", "libassimp-5.dll", "assimp.dll"},
			"put its DLL beside the program, or name it in " + libraryVariable
	case "darwin":
		return []string{"/opt/homebrew/lib/libassimp.dylib", "/usr/local/lib/libassimp.dylib"}, "brew install assimp"
	}
	return []string{"libassimp.so.5", "libassimp.so.6"}, "sudo apt install libassimp5"
}

// openLibrary runs in the child, which never closes it.
func openLibrary() error {
	names, fix := libraryNames()
	for _, name := range names {
		switch version := C.open_library(C.CString(name)); {
		case version == 0:
		case version < oldestVersion || version >= firstUnknownVersion:
			return fmt.Errorf("DAE files need Assimp 5.2 to 6, and %s is version %d.%d", name, version/10000, version/100%100)
		default:
			return nil
		}
	}
	return errors.New("DAE files need the Assimp library, which is missing: " + fix)
}
