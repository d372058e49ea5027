package clitest

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// twoCubes has a red cube before its primary camera, and a blue one before another.
const twoCubes = `diorama: 1
entities:
  - {name: Red, components: {mesh: {primitive: cube}, material: {color: "#cc331a", unlit: true}}}
  - {name: Blue, components: {transform: {position: [50, 0, 0]}, mesh: {primitive: cube}, material: {color: "#1a33cc", unlit: true}}}
  - {name: Side, components: {transform: {position: [50, 0, 3]}, camera: {}}}
  - {name: Main, components: {transform: {position: [0, 0, 3]}, camera: {primary: true}}}
  - {name: Lost, components: {transform: {position: [0, 0, 90]}, model: {asset: lost.glb}}}
`

func (u user) wantPicture(name string, size image.Point, centre color.NRGBA) {
	u.t.Helper()
	picture, err := png.Decode(strings.NewReader(u.read(name)))
	if err != nil {
		u.t.Fatal(err)
	}
	if got := color.NRGBAModel.Convert(picture.At(size.X/2, size.Y/2)); picture.Bounds().Size() != size || got != centre {
		u.t.Errorf("%s is %v with %v at its centre, want %v with %v", name, picture.Bounds().Size(), got, size, centre)
	}
}

func TestRenderLooksThroughTheRightCamera(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", twoCubes)
	_, warnings := u.run(0, "", "render", "a.scene.yaml", "-o", "main.png", "--size", "40x30")
	wantText(t, warnings, "lost.glb")
	u.wantPicture("main.png", image.Pt(40, 30), color.NRGBA{0xcc, 0x33, 0x1a, 255})

	u.run(0, "select Blue\nset material.color #00ff00\nrender side.png --camera Side --size 20x20\n", "run", "a.scene.yaml")
	u.wantPicture("side.png", image.Pt(20, 20), color.NRGBA{0, 255, 0, 255})

	times, _ := u.run(0, "", "render", "a.scene.yaml", "--size", "40x30", "--frames", "3", "--json")
	var report struct {
		Milliseconds float64 `json:"frame_ms"`
		Triangles    int
	}
	if err := json.Unmarshal([]byte(times), &report); err != nil || report.Milliseconds <= 0 || report.Triangles != 12 {
		t.Errorf("%v: %s", err, times)
	}
}

func TestRenderRefusesBadInputAndWritesNothing(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", twoCubes)
	for _, c := range []struct {
		status      int
		flags, want string
	}{
		{2, "--size 40", "such as 1280x720"}, {2, "--size 0x9", "1 to 16384"}, {2, "--size 99999999999x99999999999", "1 to 16384"},
		{2, "--msaa 3", "1, 2, 4, 8 or 16"}, {2, "--frames 0", "--frames must"}, {2, "--quality best", "ultra"},
		{1, "--camera Red", `"Side", "Main"`}, {1, "--gpu voodoo", "no GPU matches"}, {1, "--clip Walk", "Walk"},
	} {
		_, said := u.run(c.status, "", append(strings.Fields("render a.scene.yaml -o out.png"), strings.Fields(c.flags)...)...)
		wantText(t, said, c.want)
	}
	if _, err := os.Stat(filepath.Join(u.dir, "out.png")); err == nil {
		t.Error("a refused command wrote its image")
	}
}

func TestMissingDriverIsExplained(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", twoCubes)
	report, _ := u.run(0, "", "doctor")
	wantText(t, report, "drew a test picture", "DISPLAY is not set")
	for _, line := range []string{"doctor", "render a.scene.yaml -o out.png"} {
		cmd := u.command(strings.Fields(line)...)
		cmd.Env = append(cmd.Env, "VK_DRIVER_FILES="+os.DevNull, "VK_ICD_FILENAMES="+os.DevNull)
		said, err := cmd.CombinedOutput()
		if wantText(t, string(said), "no Vulkan driver", "mesa-vulkan-drivers"); cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%s: %v, want status 1", line, err)
		}
	}
}
