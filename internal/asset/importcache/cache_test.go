package importcache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheEntryUsedLongestAgoGoesFirst(t *testing.T) {
	c := New(t.TempDir())
	c.limit = 250
	for age, key := range []string{"b", "a"} {
		c.Put(key, make([]byte, 100))
		if err := os.Chtimes(filepath.Join(c.dir, c.name(key)), time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	c.Get("a")
	c.Put("c", make([]byte, 100))
	if c.Get("a") == nil || c.Get("b") != nil || c.Get("c") == nil {
		t.Error("the wrong entries were kept")
	}
}
