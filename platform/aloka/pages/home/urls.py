from django.urls import path

from aloka.pages.home import views

urlpatterns = [path("", views.home, name="home")]
