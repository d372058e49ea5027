package modeltest

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// tree holds the files of a folder by their paths, without hidden ones.
type tree map[string][]byte

func (m *model) readTree(dir string) tree {
	files := tree{}
	m.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && err == nil && entry.Name()[0] == '.'; {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err == nil && !hidden && !entry.IsDir():
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// writeTree makes a folder hold exactly the files.
func (m *model) writeTree(dir string, files tree) {
	present := m.readTree(dir)
	for name := range present {
		if _, kept := files[name]; !kept {
			m.must(os.Remove(filepath.Join(dir, name)))
		}
	}
	for name, content := range files {
		if old, there := present[name]; !there || !bytes.Equal(old, content) {
			m.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
			m.must(os.WriteFile(filepath.Join(dir, name), content, 0o666))
		}
	}
}

// stateOf also proves that every file opens.
func (m *model) stateOf(files tree) state {
	s := state{}
	for name, content := range files {
		f, err := m.reader.read(name, content)
		m.must(err)
		if s[identity(name)] != nil {
			m.fail("%s is on disk twice, once as %s", identity(name), name)
		}
		s[identity(name)] = f
	}
	return s
}

func (m *model) disk() state { return m.stateOf(m.readTree(m.root)) }

// pathOf returns where the file of an identity lies in a folder.
func (m *model) pathOf(dir, file string) string {
	for name := range m.readTree(dir) {
		if identity(name) == file {
			return filepath.Join(dir, name)
		}
	}
	m.fail("%s has gone", file)
	return ""
}

func (m *model) tryGit(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=A", "GIT_COMMITTER_NAME=A", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_EMAIL=a@example.com")
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (m *model) git(dir string, args ...string) string {
	out, err := m.tryGit(dir, args...)
	if err != nil {
		m.fail("git %s: %v\n%s", args, err, out)
	}
	return out
}

func (m *model) commit(dir string) {
	m.git(dir, "add", "-A")
	m.git(dir, "commit", "--quiet", "--allow-empty", "-m", "Work")
}
