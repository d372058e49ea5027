package assettest

import (
	"os"
	"testing"
)

// ForWine returns t with temporary folders that may stay behind. Wine 8 lacks the call that [os.RemoveAll] uses.
func ForWine(t testing.TB) testing.TB { return forWine{t} }

type forWine struct{ testing.TB }

func (t forWine) TempDir() string {
	dir, err := os.MkdirTemp("", "test")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
