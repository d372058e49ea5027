//go:build !windows

package atomicfile

func isHeld(error) bool { return false }

func checkName(string) error { return nil }
