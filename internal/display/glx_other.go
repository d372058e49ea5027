//go:build !linux

package display

func lacksGLX() bool { return false }
