package main

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// modFile is what import resolution needs from a go.mod or go.work file.
type modFile struct {
	dir      string
	path     string
	minor    int
	uses     []string
	requires map[string]string
	// replaces maps a module to a folder, or to another module and its version.
	replaces map[string][]string
}

var modWord = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|//.*|[()]|[^\\s()]+")

func modWords(line string) []string {
	var words []string
	for _, word := range modWord.FindAllString(line, -1) {
		if strings.HasPrefix(word, "//") {
			break
		}
		if unquoted, err := strconv.Unquote(word); err == nil {
			word = unquoted
		}
		words = append(words, word)
	}
	return words
}

// readModFile returns nil if there is no such file.
func (d *disk) readModFile(path string) *modFile {
	text, err := d.readFile(path)
	if err != nil {
		return nil
	}
	file := &modFile{dir: filepath.Dir(path), requires: map[string]string{}, replaces: map[string][]string{}}
	block := ""
	for _, line := range strings.Split(string(text), "\n") {
		switch words := modWords(line); {
		case len(words) == 0:
		case words[0] == ")":
			block = ""
		case len(words) == 2 && words[1] == "(":
			block = words[0]
		case block != "":
			file.add(block, words)
		case len(words) > 1:
			file.add(words[0], words[1:])
		}
	}
	return file
}

func (f *modFile) add(verb string, words []string) {
	switch verb {
	case "module":
		f.path = words[0]
	case "go":
		f.minor = minorOf("go" + words[0])
	case "use":
		f.uses = append(f.uses, absolute(f.dir, words[0]))
	case "require":
		f.requires[words[0]] = words[len(words)-1]
	case "replace":
		for i, word := range words[:len(words)-1] {
			if word == "=>" {
				f.replaces[words[0]] = words[i+1:]
			}
		}
	}
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
