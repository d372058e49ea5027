//go:build !linux

package surface

func lacksGLX() bool { return false }
