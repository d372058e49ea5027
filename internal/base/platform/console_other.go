//go:build !windows

package platform

import "os/exec"

// LeaveOwnConsole does nothing: only Windows gives a program a console unasked.
func LeaveOwnConsole() (left bool) { return false }

// Alert does nothing, since standard error is where other systems look.
func Alert(_, _ string) {}

func withoutConsole(*exec.Cmd) {}
