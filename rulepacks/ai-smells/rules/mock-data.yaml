id: mock-data
summary: Production code answers with mock data
message: "{name} hands out mock data in place of real results."
why: Users see made-up values as if they were real, and a failure of the real source stays hidden.
fix: Call the real source and report its failures, and keep the mock data for tests.
severity: medium
confidence: medium
supports: [KILL, REFACTOR]
opposes: SHIP
report: once-per-file
not-paths:
  - "[Dd]emo*"
  - "[Ee]xample*"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "*[Mm]ock*"
  - "[Ff]ake*"
  - "*[Dd]ummy*"
  - "*[Ss]eed*"
  - "*[Ff]ixture*"
  - "*[Tt]esting*"
  - "*[Tt]est[-_]*"
  - "*[Pp]review*"
  - "*[Bb]ench*"
  - "*.stories.*"
  - "scripts/"
skip-archives: true
match:
  - &handed-out
    regex: |
      (?:\breturn\s+(?:await\s+|\[\.\.\.|Ok\(|\{\s*["']?\w+["']?:\s*)?|\brender\sjson:\s*
        |\b(?:json|jsonify|send|Encode|resolve|set[A-Z]\w*|useState(?:<[^()\n]*>)?)\((?:\{\s*["']?\w+["']?:\s*)?)
      (?:self\.|this\.|\$this->|\$)?_?
      (?:(?:[Gg]et|[Gg]enerate)(?:Mock|Fake|Dummy|_mock_|_fake_)\w+|(?:[Cc]reate|[Bb]uild)(?:Mock|_mock_)\w+
        |(?:mock|Mock|fake|dummy)[A-Z_]\w+|(?:MOCK|FAKE|DUMMY)_\w+|mock(?:\.|::)\w+)
    in: code
    unless:
      name: '(?i)mock|fake|dummy|demo|seed|preview|test|sample|simulat'
      text: '(?i)mode\b|enabled|dummy_?(?:node|head|input|tensor)|fake_?(?:path|file|event)'
    not-inside:
      # A switch that the owner built on purpose.
      node: if
      where:
        line: '(?i)mock|fake|demo|\bdev\b|development|debug|test|preview|offline|dry.?run|simulat'
  - <<: *handed-out
    regex: '(?i)\bfor now,? (?:we(?:''ll)? )?(?:just )?(?:return|use|using) (?:some )?(?:an? )?(?:mock|fake|dummy) \w|\b(?:mock|fake|dummy) (?:data|results?|responses?) (?:for now|until)|(?:#|//)\s*return(?:ing)? (?:some )?(?:mock|fake|dummy|hard-?coded) (?:data|results?|responses?)\W*$|\bmock data\W+(?:replace (?:this )?with|(?:this )?would come from)'
    in: comments
  # Rust returns its last expression.
  - <<: *handed-out
    languages: rust
    regex: '^\s*(?:Ok\(|Json\()*(?:mock_|fake_|dummy_|MOCK_)\w+(?:\(\))?\)*\s*\}'
  - <<: *handed-out
    regex: '\breturn\s+(?:jsonify\()?[\[{][^;()]{0,120}["''](?:John|Jane) (?:Doe|Smith)["'']'
examples:
  match:
    - api.py: |
        def forecast(city):
            try:
                return fetch(city)
            except OSError:
                return generate_mock_forecast(city) <<here>>
    - Orders.tsx: |
        export function Orders() {
          const [orders] = useState<Order[]>(mockOrders); <<here>>
          return <List items={orders} />;
        }
    - server.js: app.get("/users", (request, response) => response.json(MOCK_USERS));
    - app/src/main/java/com/example/shop/Repo.kt: |
        fun load(): List<Int> {
            // For now, return dummy data
            return listOf(1, 2)
        }
    - chat.rs: |
        pub fn reply(text: &str) -> Result<String> { return Ok(mock::chat(text)); }
    - route.ts: "export const GET = () => NextResponse.json({ data: mockOrders });"
    - Users.cs: class Users { object All() { return Ok(GetMockUsers()); } }
    - users.rb: "render json: MOCK_USERS"
    - users.rs: |
        pub fn users() -> Vec<User> {
            mock_users() <<here>>
        }
    - users.py: |
        def users():
            return [{"id": 1, "name": "John Doe"}] <<here>>
  no-match:
    - api.js: |
        export function users() {
          if (process.env.USE_MOCKS) return mockUsers;
          return fetch("/users");
        }
        function createMockUser() { return mockUsers[0]; }
    - board.js: "function blank() { return createFakeBoard({ rows: 8 }); }"
    - src/mocks/handlers.js: export const users = () => { return mockUsers; };
    - tests/test_api.py: |
        def client():
            return mock_client
    - Form.jsx: export const Form = () => { return <input placeholder="John Doe" />; };
    - src/main/java/com/example/MockUsers.java: class Users { Object all() { return mockUsers; } }
