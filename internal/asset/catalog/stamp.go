package catalog

import (
	"encoding/hex"
	"io/fs"
	"time"

	"github.com/zeebo/xxh3"
)

// Hash identifies content.
type Hash string

// HashOf returns the hash of data.
func HashOf(data []byte) Hash {
	sum := xxh3.Hash128(data).Bytes()
	return Hash(hex.EncodeToString(sum[:]))
}

// Stamp tells cheaply whether a file may have changed.
type Stamp struct{ Size, Modified, Changed int64 }

func stampOf(info fs.FileInfo) Stamp {
	stamp := Stamp{Size: info.Size(), Changed: changeTime(info)}
	if !info.ModTime().IsZero() {
		stamp.Modified = info.ModTime().UnixNano()
	}
	return stamp
}

// settled reports whether a later write is sure to give another stamp.
// Some file systems count time in steps of two seconds.
func (s Stamp) settled() bool {
	return time.Since(time.Unix(0, max(s.Modified, s.Changed))).Abs() > 2*time.Second
}

// Version is the state of a file when it was read.
type Version struct {
	Path    string
	Hash    Hash // empty when the file could not be read
	stamp   Stamp
	settled bool
}

// Current reports whether the file still has the content that it had, or is still unreadable.
func (c *Catalog) Current(v *Version) bool {
	info, err := c.Stat(v.Path)
	if err != nil {
		return v.Hash == ""
	}
	if v.settled && stampOf(info) == v.stamp {
		return true
	}
	_, now, _ := c.Read(v.Path)
	if now.Hash != v.Hash {
		return false
	}
	*v = now
	return true
}

// StampOf returns a file's present stamp, which is zero for one that is missing.
func (c *Catalog) StampOf(name string) Stamp {
	info, err := c.Stat(name)
	if err != nil {
		return Stamp{}
	}
	return stampOf(info)
}
