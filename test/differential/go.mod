module cgo-tidy/test/differential

go 1.19
