package watch

import (
	"os"
	"path/filepath"
	"unsafe"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/windows"
)

// watchTree sends the changes below root, and an event without a name when some were lost.
// It holds only root open: Windows refuses to rename a folder in which another is open.
func watchTree(root string, events chan<- fsnotify.Event) (stop func()) {
	name, err := windows.UTF16PtrFromString(root)
	if err != nil {
		return nil
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	folder, err := windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, shareAll, nil, windows.OPEN_EXISTING,
		windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return nil
	}
	t := &tree{root: root, folder: folder, events: events}
	if t.request.HEvent, err = windows.CreateEvent(nil, 1, 0, nil); err == nil {
		t.stopping, err = windows.CreateEvent(nil, 1, 0, nil)
	}
	if err != nil || t.ask() != nil {
		t.close()
		return nil
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		t.listen()
	}()
	return func() {
		_ = windows.SetEvent(t.stopping) // it fails only for a closed event
		<-done
		t.close()
	}
}

type tree struct {
	root             string
	folder, stopping windows.Handle
	events           chan<- fsnotify.Event
	request          windows.Overlapped
	// changes is as large as a network share allows.
	changes [64 << 10]byte
}

func (t *tree) ask() error {
	const kinds = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	return windows.ReadDirectoryChanges(t.folder, &t.changes[0], uint32(len(t.changes)), true, kinds, nil, &t.request, 0)
}

// listen ends when it is stopped, or when the folder can no longer be watched.
func (t *tree) listen() {
	for {
		var size uint32
		if first, _ := windows.WaitForMultipleObjects([]windows.Handle{t.stopping, t.request.HEvent}, false, windows.INFINITE); first != windows.WAIT_OBJECT_0+1 {
			// The system writes to the buffer until the request has ended.
			_ = windows.CancelIoEx(t.folder, &t.request)
			_ = windows.GetOverlappedResult(t.folder, &t.request, &size, true)
			return
		}
		if err := windows.GetOverlappedResult(t.folder, &t.request, &size, false); err != nil || size == 0 {
			t.events <- fsnotify.Event{}
		} else {
			t.send()
		}
		if t.ask() != nil {
			t.events <- fsnotify.Event{}
			return
		}
	}
}

func (t *tree) send() {
	for offset := uint32(0); ; {
		change := (*windows.FileNotifyInformation)(unsafe.Pointer(&t.changes[offset]))
		path := filepath.Join(t.root, windows.UTF16ToString(unsafe.Slice(&change.FileName, change.FileNameLength/2)))
		switch change.Action {
		case windows.FILE_ACTION_REMOVED, windows.FILE_ACTION_RENAMED_OLD_NAME:
			t.events <- fsnotify.Event{Name: path, Op: fsnotify.Remove}
		case windows.FILE_ACTION_MODIFIED:
			// A folder counts as modified with each of its entries, which have events of their own.
			if info, err := os.Lstat(path); err != nil || !info.IsDir() {
				t.events <- fsnotify.Event{Name: path, Op: fsnotify.Write}
			}
		default:
			t.events <- fsnotify.Event{Name: path, Op: fsnotify.Create}
		}
		if offset += change.NextEntryOffset; change.NextEntryOffset == 0 {
			return
		}
	}
}

func (t *tree) close() {
	for _, handle := range []windows.Handle{t.folder, t.request.HEvent, t.stopping} {
		_ = windows.CloseHandle(handle) // nothing was written through them
	}
}
