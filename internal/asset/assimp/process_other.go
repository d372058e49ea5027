//go:build !linux

package assimp

import "os"

func ownProgram() (string, error) { return os.Executable() }

// limitResources does nothing: only Linux enforces a limit on a process's data.
func limitResources(uint64) {}
