import type { SectionRole } from "../handoff";

/**
 * Keywords of headings in English, Portuguese, Spanish, French, German, Italian, Russian, Chinese, Japanese and Korean,
 * all matched at once. They are separated by `|` and spelt as `foldHeading` leaves them: lower case, with no accents or
 * punctuation. `*` ends a stem. `^` and `$` tie a keyword to the start and end of the heading. Chinese, Japanese and
 * Korean keywords match anywhere, with or without spaces.
 */
export interface RoleKeywords {
  readonly role: SectionRole;
  readonly any: string;
  /** Phrases that hold a keyword and mean something else. They are taken out of the heading first. */
  readonly except?: string;
}

/** Wordings of "not done", which hold the keywords of "done". */
const UNFINISHED = `not done|not yet*|not complete*|not finished|not implemented|not started|not built|not shipped|incomplete|unfinished|unimplemented|undone
  |to be done|needs to be done|need to be done|still need*|isnt done|could not be done|nao feito|nao concluid*|nao implementad*|nao foi feito|sin hacer|sin terminar|no implementad*
  |non termine*|pas fait|pas pu etre fait*|pas encore|inacheve*|nicht erledigt|noch nicht|unerledigt*
  |未完成|未完了|未実装|未着手|未対応|未実施|未做|未实现|未實現|尚未|没做|미완료|미완성|미구현`;

const RESUME_PROMPT = `prompt|prompts|how to resume|to resume|resume instruction*|resume command*|resuming|como retomar|para retomar|comment reprendre
  |wiederaufnahme|プロンプト|再開方法|再開手順|提示词|提示詞|恢复方式|如何继续|프롬프트|재개 방법`;

const NOTES_FOR_NEXT = `note for*|notes for*|notes to*|context for*|tips for*|advice for*|message to*|message for*|warnings for*|gotchas for*|files for*|etiquette for*|rules for*
  |notas para*|contexto para*|notes pour*|hinweise fur*`;

/** Headings that name where to begin. */
const FIRST = `first thing*|first task*|first action*|first step*|primeira tarefa|primeira acao|primeiro passo|primeiros passos|primera tarea|primera accion|primer paso|lo primero
  |premiere tache|premiere action|premiere chose|erste aufgabe*|erster schritt|als erstes|首要任务|第一件事|最初にやる|まずやる|먼저 할|첫 작업`;

/** Headings that carry on from the steps above them. */
const SEQUEL = `^second task|^second step|^second action|^third task|^third step|^third action|^then$|^after that|^afterwards|^depois$|^depois disso|^em seguida|^despues$|^luego$|^ensuite|^apres$|^danach|^anschliessend|^之后$|^然后|^その後$|^그 후$|^이후$`;

export const ROLE_KEYWORDS: readonly RoleKeywords[] = [
  {
    role: "next-steps",
    any: `${UNFINISHED}|${FIRST}|${SEQUEL}
      |next|up next|upcoming|remaining|remains|remainder|left to do|whats left|what is left|work left|still to*|still open|leftover*|outstanding|pending
      |todo|todos|to do|to dos|action item*|action plan|actions required|required action*|immediate action*|immediate task*|immediate priorit*|follow up*|followup*
      |open item*|open task*|open work|open thread*|open point*|open loop*|open action*|open end*|loose end*|^open$|do these|do this|do first|do now
      |pick up|resume here|resume point|continue here|continue from|continue with|where to continue|your task*|your job|your mission|work to do|needs doing|needs to happen|must happen|what needs to|what to do|to finish|to complete|tomorrow
      |proxim*|pendente*|pendencia*|a fazer|falta|faltam|faltando|faltante*|restante*|em aberto|a seguir|por fazer|o que fazer|sua tarefa|sua missao
      |siguiente*|pendiente*|por hacer|que sigue|queda|quedan|a continuacion|que hacer|tu tarea
      |prochain*|reste|reliquat*|restant*|a faire|^suite|la suite|en attente|a venir|etapes suivantes|etape suivante|ta mission|points ouverts
      |nachste*|naechste*|offene punkte|offene aufgabe*|offene arbeit*|noch offen|^offen$|^offene*|^auftrag an|^dein auftrag|arbeitsauftrag|ist offen|offen ist|zu tun|zu erledigen|ausstehend*|verbleibend*|restarbeit*|noch fehlt|weiteres vorgehen|weitere schritte|wie geht es weiter
      |volgende*|vervolg*|open punten|openstaand*|te doen|接续|接續
      |prossim*|da fare|rimanent*|in sospeso|следующ*|дальше|дальнеиш*|осталось|оставш*|что делать
      |下一步|下步|下一阶段|下一階段|下个阶段|下一轮|下次|下一个任务|下一个会话|接下来|接下來|后续|後續|待办|待辦|待完成|待做|待处理|待處理|待实现|待开发|待解决|待继续|待推进|剩余|剩餘|剩下|遗留任务|遗留工作|遗留事项|还需|还要做|要做的|接手后|接续重点|接续工作|^待
      |次に|次の|次回|次やる|次ステップ|次アクション|次セッション|次タスク|次フェーズ|ネクスト|今後|残タスク|残作業|残課題|残件|残り|残って|残る|やること|やるべき|やり残|積み残|これから
      |다음|남은|남아|잔여|할 일|해야 할|향후|후속|앞으로|이어서|진행 예정`,
    except: `next js|nextjs|next auth|next config*|todo app|todo list app|offene frage*|todo management|todo 管理|待确认|待定|待機|待ち|proximit*|test suite|suite de test*|次の通り|次のとおり|다음과 같`,
  },
  {
    role: "summary",
    any: `summary|tl dr|tldr|overview|in short|at a glance|goal|goals|objective*|purpose|mission|^context$|project context|what this is|^about
      |resumo|resumen|visao geral|vision general|objetivo*|^contexto$|^resume$|apercu|vue densemble|objectif*|^contexte$|en bref
      |uberblick|ueberblick|ubersicht|zusammenfassung|kurzfassung|ziel|ziele|^kontext$|riepilogo|sommario|obiettiv*|обзор|кратко|цель|резюме
      |概览|概覽|概述|概况|摘要|总结|總結|简介|目标|目標|一句话|概要|要約|サマリ|まとめ|目的|요약|개요|목표|목적`,
  },
  {
    role: "context",
    any: `background|motivation|context|contexto|contexte|hintergrund|контекст|背景|上下文|経緯|배경|맥락`,
  },
  {
    role: "done",
    any: `done|completed|complete$|finished|accomplish*|achieve*|shipped|landed|delivered|implemented|changes made|what changed|what we did|what i did|what was built|recent changes|recent work|work performed
      |feito|feitos|feitas|concluid*|realizad*|entregue*|implementad*|hecho|hechos|completad*|se hizo|terminad*|ete fait|est fait|^fait|realise*|termine*|accompli*
      |erledigt*|abgeschlossen*|umgesetzt*|gemacht|fertig*|fatto|completat*|сделано|выполнен*
      |已完成|完成的|完成了|已实现|已實現|已做|做了|完成内容|本次完成|完了|実施した|実施内容|実装済|対応済|やったこと|行った|완료|한 일|작업 내용|수행한`,
    except: `${UNFINISHED}|done when|definition of done|to complete|完了条件|완료 조건|완료 기준`,
  },
  {
    role: "in-progress",
    any: `in progress|in flight|wip|ongoing|underway|current task*|current work|current focus|active task*|active work|working on|left off
      |em andamento|em progresso|em curso|en curso|en progreso|en cours|in arbeit|in bearbeitung|laufend*|in corso|в работе|в процессе
      |进行中|進行中|当前任务|活跃任务|正在|作業中|仕掛|途中|진행 중|작업 중`,
  },
  {
    role: "current-state",
    any: `status|state|progress|where we are|where things stand|situation|snapshot|estado|situacao|situacion|progresso|onde paramos|etat|avancement|stand|zustand|stato|статус|состояние
      |状态|狀態|现状|現狀|进度|進度|进展|状態|状況|現状|進捗|現在地|상태|현황|상황`,
    except: `in progress|em progresso|state management|state machine|status code*|status bar|状态管理|状態管理`,
  },
  {
    role: "decisions",
    any: `decision*|decided|design choice*|rationale|trade off*|tradeoff*|decisao|decisoes|choix|entscheidung*|decisioni|решени*|决策|決策|决定|決定|設計判断|方針|결정`,
  },
  {
    role: "standing-rules",
    any: `rules|constraint*|convention*|invariant*|guardrail*|do not|dont|donts|never|non negotiable*|preferences|regras|restricoes|convencoes|nao mexer|nao fazer|reglas|restricciones|regles|contraintes|ne pas
      |regeln|vorgaben|konvention*|regole|правила|规则|規則|约束|約束|约定|规范|禁止|不要|红线|ルール|制約|規約|규칙|제약|금지`,
  },
  {
    role: "ruled-out",
    any: `ruled out|dead end*|tried|failed approach*|failed attempt*|what failed|didnt work|did not work|doesnt work|rejected|abandoned|discarded
      |descartad*|nao funcionou|tentativas|no funciono|intentos|ecarte*|pas marche|pas fonctionne|abandonne*|verworfen*|nicht funktioniert|sackgasse*|scartat*|не сработал*
      |已排除|失败的|失敗|尝试过|试过|放弃|无效的|うまくいかなかった|試したこと|却下|不採用|실패|시도한|시도했`,
  },
  {
    role: "findings",
    any: `gotcha*|known issue*|known bug*|known problem*|limitation*|caution*|caveat*|pitfall*|warning*|watch out|lesson*|learning*|learned|finding*|discover*|trap|traps|quirk*|notes|^issues$|^bugs$
      |problemas conhecidos|problemas conocidos|limitac*|armadilha*|cuidado*|atencao|aprendizado*|licoes|observac*|advertencia*|lecciones|notas|piege*|problemes connus|dattention|limites
      |bekannte*|fallstrick*|stolper*|einschrankung*|hinweis*|achtung|erkenntnis*|problemi noti|известные|грабли
      |已知|注意|坑|教训|经验|限制|既知|ハマ|落とし穴|知見|制限|주의|알려진|교훈|한계`,
  },
  {
    role: "blockers",
    any: `blocker*|blocked|blocking|open question*|open issue*|open decision*|unresolved|risk|risks|waiting on|waiting for|needs decision|questions
      |bloqueio*|bloquead*|risco*|duvida*|perguntas|bloqueo*|riesgo*|preguntas|blocage*|bloquant*|risque*|offene frage*|risik*|blocchi|блокер*|риски|вопросы
      |阻塞|风险|風險|待确认|待定|未解决|卡点|ブロッカー|未解決|未決|要確認|懸念|リスク|블로커|미해결|리스크|차단`,
  },
  {
    role: "resume-prompt",
    any: RESUME_PROMPT,
    except: `system prompt*|prompt engineering|prompt caching|prompt template*`,
  },
];

/** Headings and labels over things that are not to be done: finished, given up, out of scope, or only to be expected. */
export const NOT_WORK = `already|^resolved|resolved$|^fixed|fixed$|^applied|applied$|^closed|out of scope|not in scope|non goal*|wont do|wont fix|will not|not planned|not doing|not to do|no longer|do not|dont
  |abandoned|cancelled|canceled|dropped|^attempt*|failed attempt*|previous attempt*|^expected|expected output*|expected result*|you should see|success criteria|acceptance criteria|^example*
  |ja aplicad*|ja feit*|ja resolvid*|^resolvid*|fora do escopo|fora de escopo|fuera de alcance|fuera del alcance|^resuelt*|resultado esperado|saida esperada|hors perimetre|^resolu*|resultat attendu|bereits|^gelost*|^erwartet*
  |已解决|已修复|已应用|不在范围|范围外|预期|期望|已放弃|対象外|スコープ外|解決済|適用済|期待|범위 밖|해결됨|기대`;

/** Headings that name the next steps outright, where others only say that something is open. */
export const EXPLICIT_NEXT_STEPS = `${FIRST}|next step*|next action*|next task*|^next$|^whats next|up next|next up|what to do next|proximos passos|proximo passo|proximas acoes|proximos pasos|siguientes pasos
  |prochaines etapes|prochaine etape|nachste schritte|nachster schritt|prossimi passi|следующие шаги|下一步|次のステップ|次にやる|次のアクション|다음 단계|다음 작업`;

/** A heading with one of these names the next session, or past work, without listing what is to be done. */
export const NOT_NEXT_STEPS = `${RESUME_PROMPT}|${NOTES_FOR_NEXT}|^to next agent|^para proximo agente|^completed|^done|^resolved|^previous|^old|superseded|obsolete|archived|への注意|へのメモ|への申し送り`;

/** Headings that list open work in some files and wishes or records in others. They count where no surer one has steps. */
export const LIKELY_NEXT_STEPS = `future|roadmap|backlog|priorit*|recommend*|suggest*|plan|planned|tasks|task list|checklist|queue|deferred|postponed|parked|tech debt|technical debt|later|improvement*|enhancement*|ideas|missing|gaps
  |continue|continuation|continuing|start here|how to proceed|going forward|way forward|path forward|actions|steps|work items|to implement|to build|to fix|to verify
  |futur*|melhoria*|mejora*|tarefas|tareas|plano|recomenda*|sugest*|sugerencia*|passos|pasos|continuar|adiad*|aplazad*|^reporte a|^reportes$|taches|pistes|amelioration*|etapes|feuille de route
  |aufgaben|zu prufen|zu klaren|ausblick|geplant*|empfehlung*|ideen|schritte|планы|план|задачи
  |计划|計劃|規劃|规划|建议|建議|未来|未來|路线图|优先|優先|任务|任務|可做|改进|优化方向|遗留|技术债|保留|보류|继续|課題|予定|タスク|計画|将来|改善|候補|ロードマップ|계획|과제|우선순위|예정|개선|로드맵|권장|추천`;
