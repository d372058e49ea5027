//go:build !windows && !darwin

package vfs

// storedPath returns nothing where names are told apart by their letter case.
func storedPath(string) string { return "" }
