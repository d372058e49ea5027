package core

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// inWindow makes the editor reload in the background, as a window's does.
func (b *bench) inWindow() *bench {
	b.options.Interactive = true
	return b
}

// readInBackground starts a reload, as the watcher would, and waits until only its last part is left.
func (b *bench) readInBackground() {
	d := b.Active()
	b.must(d.file.startReload())
	for d.file.job.result.Load() == nil {
		time.Sleep(time.Millisecond)
	}
}

// plainText is a world without the layout of any text.
func plainText(w *engine.World) string {
	file := scenefile.New(w)
	defer file.Close()
	text, _ := file.Bytes()
	return string(text)
}

func TestABackgroundMergeGivesWhatAWaitingOneDoes(t *testing.T) {
	checkSeeded(t, func(rt *rapid.T, b *bench) {
		b.inWindow().Active().file.edits.restart(b.Active(), b.Active().file.seen)
		other := openIn(rt, t.TempDir(), courtyard)
		defer func() { _ = other.CloseAll() }()
		other.options.NewID = New(Options{}).options.NewID
		randomEdits(rt, other, func() {})
		randomEdits(rt, b, func() {})
		d, before := b.Active(), b.text()
		want, _, err := d.reader().merge(d.file.seen.Bytes(), []byte(before), []byte(other.text()))
		b.must(err)
		b.write(other.text())
		b.readInBackground()
		b.Update(0)
		wanted, _, err := d.reader().parse(want)
		b.must(err)
		if got, want := plainText(d.World()), plainText(wanted); got != want {
			rt.Fatalf("the scene is\n%s\nwant\n%s", got, want)
		}
	})
}

func TestEditsMadeWhileAReloadIsReadAreKept(t *testing.T) {
	for _, edit := range [][3]string{{"Gate", "name: Gate", "name: Door"}, {"Lamp", "name: Lamp", "name: Door"}} {
		b := openText(t, courtyard).inWindow()
		theirs := replaced(courtyard, "[5, 0, 0]", "[6, 0, 0]")
		b.write(theirs)
		b.readInBackground()
		b.run("select "+edit[0], "set name Door")
		for b.Update(0); b.Active().file.job != nil; b.Update(0) {
			time.Sleep(time.Millisecond)
		}
		b.crash()
		b.recover()
		b.wantDirty(true)
		b.run("save")
		b.wantFile(replaced(theirs, edit[1], edit[2]))
	}
}

func TestTheJournalStaysSmall(t *testing.T) {
	text := manyCubes(300)
	b := openText(t, text)
	b.run("select Cube1", "move 1 0 0")
	for i := range 30 {
		b.write(strings.Replace(text, "name: Cube7\n", fmt.Sprintf("name: R%d\n", i), 1))
		b.run("sync")
	}
	wantSmall := func(copies int) {
		t.Helper()
		d := b.Active()
		if size := d.journal.file.Size(); size > int64(copies*len(text)+d.History().Size()) {
			t.Fatalf("the journal has %d bytes for a scene of %d and a history of %d", size, len(text), d.History().Size())
		}
	}
	wantSmall(2)
	// Steps that are undone and replaced leave nothing that recovery needs.
	for range 20 {
		b.run("select --all", "move 1 0 0", "set transform.scale.x 2", "undo", "undo")
		wantSmall(4)
	}
	want, history := b.text(), b.run("history")
	b.crash()
	b.recover()
	b.want("history", history)
	b.run("save")
	b.wantFile(want)
}

func TestACompactedJournalEqualsTheLiveScene(t *testing.T) {
	checkSeeded(t, func(t *rapid.T, b *bench) {
		b.run("create empty")
		randomEdits(t, b, func() {})
		b.must(b.Active().journal.compact(b.Active()))
		b.run("create empty", "undo")
		b.wantWholeAfterACrash()
	})
}

func TestAJournalHealsOnceItCanBeWrittenAgain(t *testing.T) {
	b := openText(t, courtyard)
	journals := filepath.Join(b.dir, "journals")
	b.run("select Gate", "set name Door")
	b.must(b.Active().journal.file.Close())
	b.must(os.Rename(journals, journals+"-aside"))
	b.put("journals", "not a folder")
	b.write(replaced(courtyard, "Lamp", "Torch"))
	b.run("sync")
	b.refuse("set name Portal", "cannot be recorded for crash recovery")

	b.must(os.Remove(journals))
	b.must(os.Rename(journals+"-aside", journals))
	b.run("set name Portal")
	b.crash()
	b.recover()
	b.run("save")
	b.wantFile(replaced(courtyard, "Lamp", "Torch", "Gate", "Portal"))
}

// BenchmarkReload times how long a one-line change on disk holds the editor's
// goroutine, in a scene with an unsaved edit: starting the reload, and taking it in.
func BenchmarkReload(b *testing.B) {
	for _, count := range []int{10_000, 1_000_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			text := manyCubes(count)
			scene := openText(b, text).inWindow()
			d := scene.Active()
			d.file.edits.restart(d, d.file.seen)
			scene.run("select Cube50", "move 1 0 0")
			var held, whole time.Duration
			evict := make([]byte, 64<<20)
			for i := range b.N {
				scene.write(strings.Replace(text, "name: Cube7\n", fmt.Sprintf("name: R%d\n", i), 1))
				start := time.Now()
				scene.must(d.file.startReload())
				held += time.Since(start)
				for d.file.job.result.Load() == nil {
					time.Sleep(time.Millisecond)
				}
				whole += time.Since(start)
				// Both sizes meet cold caches, as a window does that has drawn frames meanwhile.
				runtime.GC()
				for at := range evict {
					evict[at]++
				}
				start = time.Now()
				scene.Update(0)
				held += time.Since(start)
				scene.run("select R" + strconv.Itoa(i))
			}
			b.ReportMetric(float64(held.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(whole.Seconds()/float64(b.N), "background-s/op")
		})
	}
}

// BenchmarkJournalSize reports the largest size of the journal over 300 small reloads, against the scene plus its history.
func BenchmarkJournalSize(b *testing.B) {
	for b.Loop() {
		text, largest := manyCubes(2000), 0.0
		scene := openText(b, text)
		d := scene.Active()
		scene.run("select Cube50", "move 1 0 0")
		for i := range 300 {
			scene.write(strings.Replace(text, "name: Cube7\n", fmt.Sprintf("name: R%d\n", i), 1))
			scene.run("sync")
			largest = max(largest, float64(d.journal.file.Size())/float64(len(text)+d.History().Size()))
		}
		b.ReportMetric(largest, "journal/scene")
	}
}
