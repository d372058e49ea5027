package spill

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestBytesComeBackWithOrWithoutADisk(t *testing.T) {
	for dir, onDisk := range map[string]bool{t.TempDir(): true, filepath.Join(os.DevNull, "no folder"): false} {
		s := &Store{Dir: dir}
		contents := [][]byte{bytes.Repeat([]byte("one"), minSize), []byte("small"), bytes.Repeat([]byte("two!"), minSize)}
		var aside []Bytes
		for _, data := range contents {
			lent := bytes.Clone(data)
			aside = append(aside, s.Put(lent))
			clear(lent)
		}
		for i, b := range aside {
			if got, err := b.Read(); err != nil || !bytes.Equal(got, contents[i]) || b.file != nil != (onDisk && i != 1) {
				t.Errorf("%s, item %d: %d bytes, on disk %v, %v", dir, i, len(got), b.file != nil, err)
			}
		}
	}
}
