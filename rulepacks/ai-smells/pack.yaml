format: 1
name: ai-smells
summary: Code that only looks finished, and what an assistant's edits leave behind.
