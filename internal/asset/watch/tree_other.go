//go:build !windows

package watch

import "github.com/fsnotify/fsnotify"

// watchTree returns nil, since a watch on each folder does no harm here.
func watchTree(string, chan<- fsnotify.Event) (stop func()) { return nil }
