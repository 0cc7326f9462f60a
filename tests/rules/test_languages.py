"""Rules in other languages, mixed files, and the language files themselves."""

from unicodedata import normalize

import pytest

from tests.rules.verdicts import kinds

# Each line is "-" for nothing, or the first letter of its kind, and then the sentence.
SENTENCES = {
    "zh": """
        - 使用四个空格缩进。
        - 建议使用组合而不是继承。
        - 这个函数不会返回空值。
        - 加锁以避免竞争。
        - 不需要手动重启服务。
        - 这个字段不是必须的。
        - 缓存始终处于开启状态。
        - 该服务目前不可用。
        - 分别处理两种请求。
        - 是否必须加锁？
        - 旧文档写着“禁止使用全局变量”。
        - 除非用户要求，否则不要新建文件。
        - 修改迁移文件时，不要调整顺序。
        - 尽量避免全局变量。
        - 未经同意不得修改表结构。
        - 如果构建失败，禁止合并。
        - 禁止使用全局变量（脚本除外）。
        c 禁止使用全局变量。
        c 不要手动修改生成的文件。
        c 所有函数必须有类型注解。
        c 提交前务必运行测试。
        c 避免过深的嵌套。
        c 始终使用中文回复。
        c 請勿修改產生的檔案。
        c 不使用 `any` 类型。
        c 控制器不能直接访问数据库。
        c 使用常量而不是魔法数字。
        c 不要同时修改两个模块。
        c 任何情况下都不要吞掉异常。
        c 函数长度不超过 50 行。
        c 使用语义化命名，避免缩写
        - 使用缓存，避免重复请求
        - 不同环境使用不同配置
        - 不要求很高的覆盖率
        p 禁止使用 jQuery。
        p 必须使用pnpm管理依赖。
        p 使用 dayjs 而不是 moment。
        p 不要升级到 React 19。
        p 暂时不要修改支付模块。
        s 严禁提交密钥。
        s 不要在日志中输出密码。
        - 不影响已有的配置。
        - 禁用按钮的样式。
        - 该接口始终返回数组。
        - 改完配置必须重启才生效。
        - 没有明确指令禁止动手。
        c 不臆造字段。
        c 不在模板里写查询。
        - 不在本次范围内。
        - 不加锁会出错。
        - 已改用新接口，不再使用旧的。
        c 对外函数须有文档。
        c 视图层不写查询。
        c 勿散布调试输出。
        c 尽早返回，避免多层判断。
        c 类型注解是必需的。
        p 本仓库只使用 yarn。
        p 日志必须使用 structlog 记录。
        p 这个包即将废弃，不要再往里加代码。
    """,
    "ja": """
        - インデントは4スペースです。
        - この関数はnullを返しません。
        - キャッシュは常に有効です。
        - 再起動は不要です。
        - 継承より合成を推奨します。
        - テストは必須ではありません。
        - 必ずしも速いとは限りません。
        - これはアプリではなくライブラリです。
        - 競合を避けるためにロックを使います。
        - 旧ガイドには「タブは禁止」とあります。
        - 指示がない限りファイルを作成しないでください。
        - マイグレーションを編集する場合は、順序を変えないこと。
        - できるだけグローバル変数は避ける。
        - 許可なくスキーマを変更してはいけません。
        - グローバル変数は禁止。ただしスクリプトは除く。
        c グローバル変数は禁止。
        c 生成されたファイルを編集しないでください。
        c コミット前に必ずテストを実行する。
        c `any` は使わない。
        c 深いネストは避けること。
        c 関数には型を付けなければならない。
        c 常に敬体で説明してください。
        c 型ヒントは必須です。
        c ロジックをコンポーネントに持たない
        c 過度な抽象化はしない
        - このコマンドはファイルを変更しない。
        - サーバーは自動では再起動しない。
        c `let` ではなく `const` を使う。
        p jQueryは使用禁止。
        p npm ではなく pnpm を使用してください。
        p 必ず uv を使うこと。
        p 当面は決済モジュールを変更しないこと。
        s APIキーをコミットしないでください。
        s 本番のデータを削除してはいけません。
        - この設定では通知が届かない
        - 古いブラウザでは動作しない
        - 引数 `name` は必須
        - Ruby 3 以上が必須
        - 外部からは参照不可
        c 警告は揉み消さない
        c 推測では埋めない
        c 略語は使いません
        p conda は使わず pixi を使う
        p この画面は非推奨。機能を足さないこと
    """,
    "ko": """
        - 들여쓰기는 네 칸을 사용합니다.
        - 이 함수는 null을 반환하지 않습니다.
        - 캐시는 항상 켜져 있습니다.
        - 상속보다 합성을 권장합니다.
        - 서버를 재시작할 필요가 없습니다.
        - 이것은 앱이 아니라 라이브러리입니다.
        - 요청이 없는 한 파일을 만들지 마세요.
        - 마이그레이션을 수정할 때는 순서를 바꾸지 않는다.
        - 가급적 전역 변수를 피하세요.
        - 승인 없이 스키마를 변경하지 마세요.
        c 전역 변수 사용 금지
        c 생성된 파일을 수정하지 마세요.
        c 커밋 전에 반드시 테스트를 실행한다.
        c 모든 함수에는 타입이 있어야 합니다.
        c `any`를 사용하지 않는다.
        c 예외를 무시하면 안 됩니다.
        c 항상 한국어로 답변하세요.
        c 불필요한 주석을 달지 않는다
        - 이 명령은 파일을 수정하지 않습니다.
        - 페이지 마지막에 표가 있습니다.
        c `let` 대신 `const`를 사용한다.
        p jQuery 사용 금지
        p npm 대신 pnpm을 사용하세요.
        p 당분간 결제 모듈을 수정하지 마세요.
        s 비밀번호를 로그에 남기지 마세요.
        - 구형 브라우저에서는 동작하지 않는다
        - 캐시는 자동으로 비우지 않는다
        - 절대 경로 설정은 없다
        - 충돌을 피하기 위해 잠금을 사용
        c 경고는 덮지 않는다
        c 항상 존댓말로 답변
        c 전역 변수 사용 X
    """,
    "tr": """
        - Girinti için dört boşluk kullan.
        - Bu fonksiyon null döndürmez.
        - Önbellek her zaman açıktır.
        - Kalıtım yerine bileşimi tercih et.
        - Kurulum ve çalıştırma
        - Bu bir uygulama değil, kütüphanedir.
        - İstenmedikçe yeni dosya oluşturma.
        - Onay almadan şemayı değiştirme.
        - Test başarısızsa asla birleştirme yapma.
        - Mümkünse global değişken kullanma.
        c Global değişken kullanma.
        c Üretilen dosyaları elle düzenlemeyin.
        c Her fonksiyon için test zorunludur.
        c Döngü içinde sorgu yapılmaz.
        c Fonksiyonlar kısa olmalıdır.
        c DERİN İÇ İÇE YAPILARDAN KAÇININ.
        c `let` yerine `const` kullan.
        p Asla jQuery kullanma.
        p npm yerine pnpm kullanın.
        p Şimdilik ödeme modülüne dokunma.
        s Şifreleri asla loglama.
    """,
    "es": """
        - Usa cuatro espacios para la sangría.
        - La función nunca devuelve null.
        - La caché siempre está activa.
        - No es necesario reiniciar el servidor.
        - No hay pruebas de integración.
        - No requiere configuración.
        - Prefiere la composición en lugar de la herencia.
        - Usa un candado para evitar carreras.
        - El fallo se debe a la caché.
        - No crees archivos a menos que se pida.
        - Si la compilación falla, no hagas merge.
        - Evita las variables globales cuando sea posible.
        - Nunca cambies el esquema sin aprobación.
        c No uses variables globales.
        c No modificar los archivos generados.
        c Nunca captures excepciones genéricas.
        c Evita el anidamiento profundo.
        c Todas las funciones deben tener tipos.
        c Responde siempre en español.
        c Está prohibido usar `any`.
        c Usa `const` en vez de `let`.
        p Nunca uses jQuery.
        p Usa siempre pnpm, no npm.
        p Por ahora no toques el módulo de pagos.
        s Nunca subas credenciales al repositorio.
        c Aquí no se usan clases.
        p Gestor de paquetes: yarn (no npm) para todos.
    """,
    "pt": """
        - Use quatro espaços para a indentação.
        - A função nunca retorna null.
        - O cache está sempre ativo.
        - Não é necessário reiniciar o servidor.
        - No servidor, os logs ficam em disco.
        - Prefira composição em vez de herança.
        - Use uma trava para evitar corridas.
        - Não crie arquivos a menos que seja pedido.
        - Se o build falhar, não faça merge.
        - Evite variáveis globais sempre que possível.
        - Nunca altere o esquema sem aprovação.
        c Não use variáveis globais.
        c Não modificar os arquivos gerados.
        c Nunca capture exceções genéricas.
        c Evite aninhamento profundo.
        c Todas as funções devem ter tipos.
        c Sempre responda em português.
        c É proibido usar `any`.
        c Use `const` em vez de `let`.
        p Nunca use jQuery.
        p Sempre use pnpm, não npm.
        p Por enquanto, não altere o módulo de pagamentos.
        s Nunca exponha senhas nos logs.
        - Não requer instalação.
        c Não se usa herança aqui.
    """,
    "fr": """
        - Utilisez quatre espaces pour l'indentation.
        - La fonction ne renvoie jamais null.
        - Le cache est toujours actif.
        - Pas besoin de redémarrer le serveur.
        - Aucune configuration n'est nécessaire.
        - N'hésitez pas à poser des questions.
        - Préférez la composition plutôt que l'héritage.
        - Utilisez un verrou pour éviter les courses.
        - Ne créez pas de fichier sauf sur demande.
        - Si le build échoue, ne pas fusionner.
        - Ne jamais modifier le schéma sans accord.
        c N'utilisez pas de variables globales.
        c Ne pas modifier les fichiers générés.
        c Ne capture jamais une exception générique.
        c Évitez les imbrications profondes.
        c Toutes les fonctions doivent être typées.
        c Toujours répondre en français.
        c Pas de logique dans les vues.
        c Utiliser `const` au lieu de `let`.
        p N’utilisez jamais jQuery.
        p Toujours utiliser pnpm, pas npm.
        p Ne pas toucher au paiement pour le moment.
        s Ne jamais commiter de secrets.
        c On ne modifie pas les archives.
    """,
    "de": """
        - Verwende vier Leerzeichen.
        - Die Funktion gibt nie null zurück.
        - Der Cache ist immer aktiv.
        - Du musst den Server nicht neu starten.
        - Keine Konfiguration nötig.
        - Bevorzuge Komposition statt Vererbung.
        - Nutze ein Lock, um Races zu vermeiden.
        - Der Dienst kann die Datei nicht lesen.
        - Erstelle keine Dateien, es sei denn, es wird verlangt.
        - Wenn der Build rot ist, niemals mergen.
        - Das Schema nie ohne Rücksprache ändern.
        c Verwende keine globalen Variablen.
        c Generierte Dateien nicht bearbeiten.
        c Vermeide tiefe Verschachtelung.
        c Alle Funktionen müssen typisiert sein.
        c Views dürfen nicht auf die Datenbank zugreifen.
        c Antworte immer auf Deutsch.
        c Keine Logik in Templates.
        c Nutze `const` statt `let`.
        p Niemals jQuery verwenden.
        p Verwende immer pnpm, nicht npm.
        p Das Zahlungsmodul vorerst nicht ändern.
        s Niemals Passwörter committen.
        c Alte Einträge werden nie geändert.
    """,
    "ru": """
        - Используйте четыре пробела.
        - Функция никогда не возвращает null.
        - Кэш всегда включён.
        - Не нужно перезапускать сервер.
        - Тесты не обязательны.
        - Предпочитайте композицию вместо наследования.
        - Используйте блокировку, чтобы избежать гонок.
        - Не создавай файлы, если об этом не просят.
        - Не меняйте схему без согласования.
        - По возможности избегайте глобальных переменных.
        c Не используйте глобальные переменные.
        c Не редактировать сгенерированные файлы.
        c Никогда не глотай исключения.
        c Избегайте глубокой вложенности.
        c Все функции должны иметь типы.
        c Всегда отвечай на русском.
        c Запрещено использовать `any`.
        c Используй `const` вместо `let`.
        p Никогда не используйте jQuery.
        p Используй только pnpm.
        p Временно не трогайте модуль оплаты.
        s Нельзя коммитить секреты.
        c Схему руками не править.
        c Комментарии всегда на английском.
    """,
}
KINDS = {"-": [], "c": ["convention"], "p": ["perishable"], "s": ["safety"]}
CASES = [
    pytest.param(line.strip()[2:], KINDS[line.strip()[0]], id=f"{code} {number}")
    for code, group in SENTENCES.items()
    for number, line in enumerate(group.strip().split("\n"), 1)
]
LEAD_INS = {
    "zh": "## 禁止事项\n- 全局变量",
    "ja": "## やってはいけないこと\n- グローバル変数",
    "ko": "## 금지 사항\n- 전역 변수",
    "tr": "## Yasaklar\n- Global değişkenler ve sihirli sayılar",
    "es": "## Qué no hacer\n- Variables globales en el código",
    "pt": "## O que não fazer\n- Variáveis globais",
    "fr": "## À éviter\n- Les variables globales",
    "de": "## Verboten\n- Globale Variablen",
    "ru": "## Запрещено\n- Глобальные переменные",
}


@pytest.mark.parametrize(("source", "expected"), CASES)
def test_sentence(source, expected):
    assert kinds(source) == expected
    assert kinds(normalize("NFD", source)) == expected


@pytest.mark.parametrize("source", LEAD_INS.values(), ids=LEAD_INS)
def test_lead_in(source):
    assert kinds(source) == ["convention"]


def test_all_languages_in_one_file():
    source = "\n".join(f"- {case.values[0]}" for case in CASES) + "\n- Never use Gulp."
    assert kinds(source) == [kind for case in CASES for kind in case.values[1]] + ["perishable"]


def test_two_languages_in_one_block():
    assert kinds("Never use Gulp. 不要提交密钥。") == ["perishable", "safety"]
