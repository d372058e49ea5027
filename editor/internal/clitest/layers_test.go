package clitest

import "testing"

func TestLayersAreNamedInTheProjectFile(t *testing.T) {
	u := newUser(t)
	u.write("diorama.yaml", "diorama: 1\n# Ours\nname: Keep\n")
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.run(0, "name-layer 2 'Ghosts: all'\nname-layer 3 Water\nname-layer 3 ''\nname-layer 1 Wrong\nundo\nsave\n", "run", "a.scene.yaml")
	if got, want := u.read("diorama.yaml"), "diorama: 1\n# Ours\nname: Keep\nlayers:\n  2: \"Ghosts: all\"\n"; got != want {
		t.Errorf("diorama.yaml is\n%s\nwant\n%s", got, want)
	}
	answer, _ := u.run(1, "name-layer 17 Sky\n", "run", "a.scene.yaml")
	wantText(t, answer, "from 1 to 16")
}
