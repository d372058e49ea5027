// Package platform hides what differs between Linux, Windows and macOS for a
// program with a window: its console, its child processes, and how things are installed.
package platform

import (
	"context"
	"os/exec"
	"runtime"
)

// Text holds one text, such as a piece of advice, as it is on each system.
type Text struct{ Linux, Windows, MacOS string }

// String returns the text for the system that the program runs on.
func (t Text) String() string {
	switch runtime.GOOS {
	case "windows":
		return t.Windows
	case "darwin":
		return t.MacOS
	}
	return t.Linux
}

// InstallFromVulkanSDK says how to get a tool of the Vulkan SDK, which Debian packages by itself.
func InstallFromVulkanSDK(debianPackage string) string {
	const sdk = "install the Vulkan SDK from vulkan.lunarg.com"
	return Text{Linux: "on Debian or Ubuntu run: sudo apt install " + debianPackage, Windows: sdk, MacOS: sdk}.String()
}

// Command is [exec.CommandContext] for a child that must not open a console window of its own.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	withoutConsole(cmd)
	return cmd
}
