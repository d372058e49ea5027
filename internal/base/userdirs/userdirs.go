// Package userdirs names the folders outside any project where Diorama keeps
// caches, journals and preferences. It does not create them.
package userdirs

import (
	"os"
	"path/filepath"
	"runtime"
)

// Cache holds what can be rebuilt.
func Cache() string { return under(os.UserCacheDir()) }

// Config holds preferences.
func Config() string { return under(os.UserConfigDir()) }

// State holds journals and what is remembered between launches.
func State() string {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return under(dir, nil)
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return filepath.Join(Config(), "state")
	}
	home, err := os.UserHomeDir()
	return under(filepath.Join(home, ".local", "state"), err)
}

// under falls back on the temporary folder for an account with no home.
func under(dir string, err error) string {
	if err != nil {
		dir = os.TempDir()
	}
	return filepath.Join(dir, "diorama")
}
