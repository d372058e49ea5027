package core

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

// Level is how much a log entry matters.
type Level uint8

// The levels. All but LevelDetail are also shown as notices.
const (
	LevelDetail Level = iota
	LevelInfo
	LevelWarning
	LevelError
)

// Entry is one message for the user.
type Entry struct {
	Serial uint64 // counts up from 1
	Time   time.Time
	Level  Level
	Text   string
}

const logLimit = 4000

// Log collects messages from any goroutine.
type Log struct {
	mu      sync.Mutex
	entries []Entry
	serial  uint64
	wake    func()
	echo    func(Entry)
}

// Detail records something that belongs in the console only.
func (l *Log) Detail(format string, args ...any) { l.Add(LevelDetail, fmt.Sprintf(format, args...)) }

// Info tells of something that went well.
func (l *Log) Info(format string, args ...any) { l.Add(LevelInfo, fmt.Sprintf(format, args...)) }

// Warn tells of something that was done, but not quite as asked.
func (l *Log) Warn(format string, args ...any) { l.Add(LevelWarning, fmt.Sprintf(format, args...)) }

// Error tells of a failure. It ignores nil.
func (l *Log) Error(err error) {
	if err != nil {
		l.Add(LevelError, err.Error())
	}
}

// Add records text as it is.
func (l *Log) Add(level Level, text string) {
	l.mu.Lock()
	l.serial++
	entry := Entry{l.serial, time.Now(), level, text}
	if len(l.entries) == logLimit {
		l.entries = slices.Delete(l.entries, 0, logLimit/4)
	}
	l.entries = append(l.entries, entry)
	echo := l.echo
	l.mu.Unlock()
	if echo != nil {
		echo(entry)
	}
	l.wake()
}

// Since returns the entries after the one with that serial, oldest first.
func (l *Log) Since(serial uint64) []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	count := min(l.serial-min(serial, l.serial), uint64(len(l.entries)))
	return slices.Clone(l.entries[uint64(len(l.entries))-count:])
}

// Echo also hands each new entry to echo.
func (l *Log) Echo(echo func(Entry)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.echo = echo
}
