// Package userdirs names the folders outside any project where Diorama keeps
// caches, journals and preferences. It does not create them.
package userdirs

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// Cache holds what can be rebuilt.
func Cache() string {
	if dir := chosen("XDG_CACHE_HOME"); dir != "" {
		return dir
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(under(os.UserCacheDir()), "cache")
	}
	return under(os.UserCacheDir())
}

// Config holds preferences.
func Config() string { return cmp.Or(chosen("XDG_CONFIG_HOME"), under(os.UserConfigDir())) }

// State holds journals and what is remembered between launches.
func State() string {
	if dir := chosen("XDG_STATE_HOME"); dir != "" {
		return dir
	}
	switch runtime.GOOS {
	case "windows": // the local application data, since the roaming data follows a user to other machines
		return filepath.Join(under(os.UserCacheDir()), "state")
	case "darwin":
		return filepath.Join(under(os.UserConfigDir()), "state")
	}
	home, err := os.UserHomeDir()
	return under(filepath.Join(home, ".local", "state"), err)
}

// chosen honours a variable on every system, so that one piece of advice serves them all.
func chosen(variable string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return under(dir, nil)
	}
	return ""
}

// under falls back on the temporary folder for an account with no home.
func under(dir string, err error) string {
	if err != nil {
		dir = os.TempDir()
	}
	return filepath.Join(dir, "diorama")
}
