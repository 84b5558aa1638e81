from django.urls import include, path

from webui.pages.views import (
    bots,
    home,
    leagues,
    matches,
    organiser,
    owner,
    protocol,
    rights,
    roster,
    rulings,
    uploads,
    watching,
)

league = [
    path("", leagues.league_page, name="league"),
    path("matches/", leagues.match_list, name="league-matches"),
    path("head-to-head/", leagues.head_to_head, name="head-to-head"),
    path("record/", leagues.record, name="record"),
    path("record/<int:ruling_id>/undo/", rulings.undo, name="undo"),
    path("projector/", watching.projector, name="projector"),
    path("watch/", watching.newest_game, name="watch"),
    path("showcase/", watching.showcase, name="league-showcase"),
    path("organise/", organiser.desk, name="organise"),
    path("settings/", organiser.edit_league, name="league-settings"),
    path("pause/", organiser.pause, name="pause"),
    path("resume/", organiser.resume, name="resume"),
    path("start/", organiser.start, name="start"),
    path("release/", organiser.release, name="release"),
    path("staff-links/cancel/", rights.cancel_links, name="cancel-staff-links"),
    path("disqualify/", rulings.disqualify, name="disqualify"),
    path("roster/", roster.add_people, name="roster"),
    path("roster/<int:member_id>/", roster.member_page, name="member"),
    path("roster/<int:member_id>/link/", roster.reissue_link, name="reissue-link"),
    path("roster/<int:member_id>/remove/", roster.remove, name="remove-member"),
]
match = [
    path("", matches.match_page, name="match"),
    path("games/<int:number>/decisions/<int:step>/", matches.decision_file, name="decision"),
    path("games/<int:number>/", matches.game_page, name="game"),
    path("games/<int:number>/transcript/", matches.game_transcript, name="transcript"),
    path("void/", rulings.void, name="void"),
    path("replay/", rulings.replay, name="replay"),
]
bot = [
    path("", bots.bot_page, name="bot"),
    path("connect/", owner.connect, name="connect"),
    path("upload/", uploads.new_version, name="upload-version"),
    path("versions/<int:number>/", uploads.version_page, name="upload"),
    path("versions/<int:number>/choose/", uploads.go_back, name="go-back"),
    path("dial-out/", owner.dial_out, name="dial-out"),
    path("endpoint/", owner.change_endpoint, name="change-endpoint"),
    path("version/", owner.declare_version, name="declare-version"),
    path("secret/", owner.renew_secret, name="renew-secret"),
    path("limit/", owner.limit_matches, name="limit-matches"),
    path("enter/", owner.enter, name="enter"),
    path("challenge/<slug:slug>/", owner.challenge, name="challenge"),
    path("invite/", owner.invite_co_owner, name="invite-co-owner"),
    path("leave/", owner.leave, name="leave"),
    path("retire/", owner.retire, name="retire"),
]
protocol_files = [
    path("", protocol.protocol_page, name="protocol"),
    path("proto.zip", protocol.proto_archive, name="proto-archive"),
    path("<path:name>.proto", protocol.proto_file, name="proto-file"),
    path("vectors/<slug:game>.json", protocol.game_vectors, name="vectors"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("showcase/", watching.showcase, name="showcase"),
    path("submit/", bots.submit, name="submit"),
    path("upload/", uploads.new_bot, name="upload-bot"),
    path("runtimes/", uploads.runtimes, name="runtimes"),
    path("new-league/", organiser.new_league, name="new-league"),
    path("join/<slug:token>/", leagues.join, name="join"),
    path("rights/", rights.rights, name="rights"),
    path("rights/staff/<int:staff_id>/remove/", rights.remove_staff, name="remove-staff"),
    path(
        "rights/organisers/<int:user_id>/remove/", rights.remove_organiser, name="remove-organiser"
    ),
    path("staff/<slug:token>/", rights.become_staff, name="become-staff"),
    path("co-own/<slug:token>/", bots.co_own, name="co-own"),
    path("protocol/", include(protocol_files)),
    path("leagues/<slug:slug>/", include(league)),
    path("matches/<int:match_id>/", include(match)),
    path("bots/<int:bot_id>/", include(bot)),
]
