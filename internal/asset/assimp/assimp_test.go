package assimp

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	os.Exit(m.Run())
}

const collada = `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 2 0 0 0 0 4</float_array><technique_common><accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_animations><animation>
<source id="in"><float_array id="ia" count="2">0 1</float_array><technique_common><accessor source="#ia" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
<source id="out"><float_array id="oa" count="2">0 6</float_array><technique_common><accessor source="#oa" count="2"><param name="X" type="float"/></accessor></technique_common></source>
<sampler id="sa"><input semantic="INPUT" source="#in"/><input semantic="OUTPUT" source="#out"/></sampler><channel source="#sa" target="n/t.X"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="s"><node id="n" name="n"><translate sid="t">0 0 0</translate><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>`

func load(text string) (*assets.Model, error) {
	l := assets.NewLibrary(fstest.MapFS{"a.dae": {Data: []byte(text)}}, assets.Options{Importers: Importers()})
	defer l.Close()
	h := l.Model(assets.Ref{Path: "a.dae"})
	l.Wait()
	return h.Get(), h.Err()
}

func TestDAEGivesMetresWithYUp(t *testing.T) {
	m, err := load(collada)
	if err != nil {
		t.Fatal(err)
	}
	if m.Bounds.Min.Len() > 1e-3 || m.Bounds.Max.Sub(mgl64.Vec3{1, 2, 0}).Len() > 1e-3 {
		t.Errorf("it spans %v", m.Bounds)
	}
	if tracks := m.Clips[0].Tracks; fmt.Sprint(tracks[0].Values[3], tracks[1].Times) != "3 [0 1]" {
		t.Errorf("its tracks are %v", tracks)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		collada[:500]: "truncated",
		strings.Replace(collada, `count="9"`, `count="2000000000"`, 1): "memory limit",
	} {
		if _, err := load(text); err == nil || !strings.HasPrefix(err.Error(), "a.dae: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAMissingLibraryIsNamed(t *testing.T) {
	if err := Check(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Setenv(libraryVariable, "no-such-library")
	if _, err := load(collada); err == nil || !strings.Contains(err.Error(), "a.dae: DAE files need the Assimp library") {
		t.Errorf("got %v", err)
	}
}

func TestAChildThatCrashesOrHangsIsAnError(t *testing.T) {
	for _, c := range []struct {
		script, cause string
		limit         time.Duration
	}{{"kill -SEGV $$", "crashed (signal", time.Minute}, {"echo junk", "no answer", time.Minute}, {"exec sleep 60", "time limit", 50 * time.Millisecond}} {
		if _, err := ask(context.Background(), &request{}, c.limit, "sh", "-c", c.script); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s gives %v", c.script, err)
		}
	}
}
