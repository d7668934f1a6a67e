"""Work that outlives a request, and a process: DBOS workflows over the store."""
