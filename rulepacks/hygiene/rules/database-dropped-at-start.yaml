id: database-dropped-at-start
summary: The server empties its database each time that it starts
message: "{name} has the database dropped each time that the server starts."
why: A restart or a deployment erases everything that users have saved.
fix: Change the schema with migrations, and reset the database only with a command of its own.
severity: high
confidence: high
report: once
roles: [source, data]
paths: ["*.js", "*.mjs", "*.ts", "*.py", "*.cs", application.properties, appsettings.json]
skip-archives: true
not-paths: ["[Ee]xample*", "!**/com/example/**", "*[Tt]est*", "*[Ss]eed*", "*[Dd]ev*"]
match:
  - regex: '^(?:await )?[\w.]+\s*\.sync\(\{\s*force: true\s*\}\)'
    in: code
    where: {file: '\.listen\('}
  - regex: '^(?:with app\.app_context\(\):\s+)?(?:db|Base\.metadata)\.drop_all\('
    in: code
    where: {file: '\b(?:Flask|FastAPI)\('}
    unless: {file: ':memory:'}
  - regex: '^[ \t]*\w+\.Database\.EnsureDeleted\(\)'
    in: code
    not-inside: if
    where: {file: 'WebApplication\.Create|IApplicationBuilder'}
    unless: {file: 'UseInMemory|#if |\.Map(?:Post|Delete)\('}
  - regex: '^spring\.jpa\.hibernate\.ddl-auto *= *create(?:-drop)?\s*$'
    where: {file: '^spring\.datasource\.url *=.*jdbc:(?:mysql|mariadb|postgresql|sqlserver|oracle)'}
  - regex: '^\s*"Drop(?:Database|Db)\w*": *true'
    where: {file: '"ConnectionStrings"'}
examples:
  match:
    - server.js: |
        db.sequelize.sync({ force: true }).then(() => app.listen(3000));
    - app.py: |
        app = Flask(__name__)
        with app.app_context():
            db.drop_all()
    - Program.cs: |
        var app = WebApplication.CreateBuilder(args).Build();
        store.Database.EnsureDeleted();
    - src/main/resources/application.properties: |
        spring.datasource.url=jdbc:postgresql://localhost/shop
        spring.jpa.hibernate.ddl-auto=create-drop <<here>>
    - appsettings.json: |
        {
          "ConnectionStrings": {},
          "DropDatabaseOnStartup": true
        }
  no-match:
    - server.js: |
        if (process.env.RESET) {
          db.sequelize.sync({ force: true });
        }
        app.listen(3000);
    - reset.py: db.drop_all()
    - Program.cs: |
        var app = WebApplication.CreateBuilder(args).Build();
        if (app.Environment.IsDevelopment())
        {
            store.Database.EnsureDeleted();
        }
    - src/main/resources/application.properties: |
        spring.datasource.url=jdbc:h2:mem:shop
        spring.jpa.hibernate.ddl-auto=create-drop
    - appsettings.Development.json: |
        {
          "ConnectionStrings": {},
          "DropDatabaseOnStartup": true
        }
