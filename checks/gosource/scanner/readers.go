package main

import "bytes"

// readers is a set of ways in which a program can get back text that it has written. Text that
// is harmless in a file, say, counts as kept if any folder of the program reads files.
type readers uint32

const (
	// readsFiles has the value of ReadsFiles, in facts/AddressFlow.h.
	readsFiles readers = 1 << iota
	readsPipes
	readsPanics
	readsErrors
	readsLogs
	readsConnections
	// A folder with both of these reads its log.
	redirectsLog
	collectsText
)

// readersIn goes by a file's text, since most folders are never type-checked.
func readersIn(text []byte) (found readers) {
	has := func(words ...string) bool {
		return anyOf(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
	}
	add := func(reader readers, isThere bool) {
		if isThere {
			found |= reader
		}
	}
	// A writer of the program's own may stand in for a log's or a connection's.
	const ownWriter = ") Write("
	add(readsFiles, has(`"os`, `"io`) && (has(".ReadFile", "os.Open(", "os.DirFS", "os.OpenRoot", ".O_RDONLY", ".O_RDWR", ".Seek(", ".ReadAt(", `"os/exec"`) ||
		has(".OpenFile(") && !has(".O_WRONLY")))
	add(readsPipes, has(`"os"`) && has("os.Pipe", "os.Stdout =", "os.Stdout=", "os.Stderr =", "os.Stderr="))
	add(readsPanics, has("recover()"))
	add(readsErrors, has(".Error()") || formatsError(text, ".Sprint") || formatsError(text, ".Fprint"))
	add(redirectsLog, has(`"log`) && has(".SetOutput(", "log.New"))
	add(readsLogs, has("slog.Record"))
	add(collectsText, found&readsFiles != 0 || has("bytes.Buffer", "bytes.NewBuffer", "strings.Builder", " io.Writer", `"hash`, `"crypto/`, ownWriter))
	add(readsConnections, has(`"net`) && has("net.Pipe", `"net/http/httptest"`, ownWriter))
	return found
}

// formatsError looks for a line such as `fmt.Sprint(err)`, which does not name a standard stream.
func formatsError(text []byte, function string) bool {
	for found := true; found; {
		_, text, found = bytes.Cut(text, []byte(function))
		if line, _, _ := bytes.Cut(text, []byte("\n")); bytes.Contains(line, []byte("err")) && !bytes.Contains(line, []byte("os.Std")) {
			return true
		}
	}
	return false
}

// ofFolder completes the union of what a folder's files have.
func (r readers) ofFolder() readers {
	if r&redirectsLog != 0 && r&collectsText != 0 {
		return r | readsLogs
	}
	return r
}
