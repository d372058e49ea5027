package platform

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// formerStreams keeps the collector from closing handles that went with the console.
var formerStreams []os.File

// LeaveOwnConsole closes the console that Windows made for a program that was started by a click.
// One that a shell shares stays. It reports whether nobody reads standard error from here on.
func LeaveOwnConsole() (left bool) {
	var processes [2]uint32
	count, _, _ := kernel32.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	if count > 1 {
		return false
	}
	for id, stream := range map[uint32]*os.File{
		windows.STD_INPUT_HANDLE: os.Stdin, windows.STD_OUTPUT_HANDLE: os.Stdout, windows.STD_ERROR_HANDLE: os.Stderr,
	} {
		if kind, _ := windows.GetFileType(windows.Handle(stream.Fd())); kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
			continue
		}
		left = left || stream == os.Stderr
		// The next file to be opened may get the stream's handle, and must not get its text.
		if nowhere, err := os.OpenFile(os.DevNull, os.O_RDWR, 0); err == nil && stream != nil {
			formerStreams, *stream = append(formerStreams, *stream), *nowhere
			_ = windows.SetStdHandle(id, windows.Handle(nowhere.Fd())) // only a crash's report goes that way
		}
	}
	_, _, _ = kernel32.NewProc("FreeConsole").Call() // there may be none
	return left
}

// Alert shows an error in a message box, and waits until that is closed.
func Alert(title, text string) {
	caption, _ := windows.UTF16PtrFromString(title) // either is left out if it holds a zero byte
	message, _ := windows.UTF16PtrFromString(text)
	_, _ = windows.MessageBox(0, message, caption, windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}

func withoutConsole(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
