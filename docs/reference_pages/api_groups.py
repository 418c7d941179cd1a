"""The names of `graveyard.api`, grouped by what a plugin's author is doing."""

# A heading, what the group is for, and its names in reading order.
GROUPS = (
    (
        "Declare a plugin",
        "A plugin is a module named in the entry-point group `graveyard`. Each of its hooks takes "
        "no arguments and yields specs.",
        "hookimpl Component load Settings FromEnv Model",
    ),
    (
        "Report smells",
        "A detector reads one file or a whole project, and yields a `Hit` for each fault.",
        "Detector Hit RulePack SmellFilter Smell RuleInfo Bearing Severity Confidence",
    ),
    (
        "Read a repository",
        "What detectors and extractors are given. Credentials in its text are already masked.",
        "Project TreeFile Role ParsedFile Outline Definition Import ImportKind ImportGraph Link "
        "ImportClosure History Commit Change Secret Citation",
    ),
    (
        "Record and read facts",
        "An extractor records facts about a repository, for later components to read.",
        "Extractor Facts GitFacts HealthFacts IntentFacts ArchitectureFacts ExtractCandidate",
    ),
    (
        "Add a language",
        "A language names its files and its grammar, and may resolve its imports.",
        "Language Embedded Resolver Resolution",
    ),
    (
        "Argue for a verdict",
        "An agent reads one repository's evidence, and yields a finding for each signal present.",
        "Agent Signal Observation Finding ramp Case Relative Evidence Profile OwnFile Coverage "
        "UnsavedWork Problem VerdictName VERDICTS Category",
    ),
    (
        "Decide or challenge a verdict",
        "A fusion turns the findings into a decision, which each verifier may then challenge.",
        "Fusion RepoFindings AgentFindings Decision Reason Scores Verifier Verification "
        "VerifyState Completeness",
    ),
    (
        "Ask an outside service",
        "A lookup runs only when the user asks for it.",
        "Lookup LookupJob LookupResult GitHubFacts",
    ),
    (
        "Use a language model",
        "An engine judges a finished offline run again. A provider connects it to a model.",
        "Engine EngineJob EngineResult Usage Provider ModelClient ModelInfo ModelTier ModelRequest "
        "Completion Tokens Price ModelError ModelFailure estimate_tokens",
    ),
    (
        "Write a report",
        "A reporter turns a run, or the result of `graveyard check`, into text.",
        "Reporter Run ScanReport Verdict VerdictGroup Pin Audit Provenance RunChanges CheckReport",
    ),
    (
        "Add a command or an MCP tool",
        "Both are given the `Host`, through which they scan and read saved runs.",
        "Command Tool Host EvidenceReport PinnedRepo Untracked UnmaskedFile",
    ),
    (
        "Raise an error",
        "The user sees the message of one of these, and no traceback.",
        "GraveyardError UsageError AbortRun did_you_mean",
    ),
    (
        "Helpers",
        "For writing messages, reading text and keeping files.",
        "plural listing ago quote printable shell_word escape_markdown decode_text split_words "
        "word_stem FastPattern parse_table Table is_archive_or_exercise data_folder real_path "
        "write_atomically draft_of",
    ),
)
